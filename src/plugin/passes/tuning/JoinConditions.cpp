// The back end takes the GPU to have one flag register, and so selects once for each part of a
// condition. A comparison joins a predicate at no cost, so a single selection is cheaper. This
// hides the parts behind a move, which ptxas removes.
//
//   select (a && b), x, y    ->    select hide(a && b), x, y    and not    a ? (b ? x : y) : y
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Hide.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// A condition with several users stays whole by itself.
bool wouldBeSplit(const SelectInst& select) {
  const Value* condition = select.getCondition();
  return !select.getType()->isIntOrIntVectorTy(1) && condition->getType()->isIntegerTy(1) &&
         match(condition, m_OneUse(m_LogicalOp()));
}

}  // namespace

void joinConditions(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : instructions(function)) {
    auto* select = dyn_cast<SelectInst>(&instruction);
    if (select == nullptr || !wouldBeSplit(*select)) continue;
    IRBuilder<> builder(select);
    select->setCondition(hidePredicate(builder, select->getCondition()));
    changes.record(*select, "selects once");
  }
}

}  // namespace reedcc
