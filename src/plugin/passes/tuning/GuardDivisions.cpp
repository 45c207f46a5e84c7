// LLVM takes an exact division or root for one instruction, and computes it where the source skips
// it. But those are mostly the operands, such as zero, for which ptxas's code calls a routine ten
// times as long. This brings the branch back, and the pass sink then moves the work behind it.
// It does the same for a 64-bit division by multiplication that a kernel's parameter rules out.
//
//   %q = fdiv %a, %b;  select %c, %q, %z  ->  if (%c) %q = fdiv %a, %b;  phi %q, %z
//
// A phi of the two values is the select. The condition is frozen, since a select may have a poison
// one and a branch may not.
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kDeepestDivision = 6;

// Whether `value` takes a division or root that nothing else needs.
bool ownsDivision(const Value* value, const BasicBlock* block, unsigned depth = 0) {
  const auto* step = dyn_cast<Instruction>(value);
  if (step == nullptr || step->getParent() != block || !step->hasOneUser() ||
      depth == kDeepestDivision ||
      !(isMath(*step) || isa<BinaryOperator, UnaryOperator, CastInst>(step)))
    return false;
  return becomesBranch(*step) || any_of(step->operands(), [&](const Value* operand) {
           return ownsDivision(operand, block, depth + 1);
         });
}

// The high half of a 64-bit product is a chain of seven instructions, and all threads skip it
// alike.
bool skipsWideProduct(SelectInst& select) {
  const auto product = m_OneUse(m_Intrinsic<Intrinsic::nvvm_mulhi_ull>());
  Value* field = nullptr;
  return (match(select.getTrueValue(), product) || match(select.getFalseValue(), product)) &&
         match(select.getCondition(), m_ICmp(m_Load(m_Value(field)), m_Constant())) &&
         spaceOf(field) == Space::Parameter;
}

void replaceWithBranch(SelectInst& select) {
  IRBuilder<> builder(&select);
  Instruction* whenTrue = nullptr;
  Instruction* whenFalse = nullptr;
  SplitBlockAndInsertIfThenElse(builder.CreateFreeze(select.getCondition()), select.getIterator(),
                                &whenTrue, &whenFalse);
  builder.SetInsertPoint(&select);
  PHINode* chosen = builder.CreatePHI(select.getType(), 2);
  chosen->addIncoming(select.getTrueValue(), whenTrue->getParent());
  chosen->addIncoming(select.getFalseValue(), whenFalse->getParent());
  replace(select, chosen);
}

}  // namespace

void guardDivisions(Function& function, FunctionAnalysisManager&, Changes& changes) {
  std::vector<SelectInst*> selects;
  for (Instruction& instruction : instructions(function))
    if (auto* select = dyn_cast<SelectInst>(&instruction);
        select != nullptr && select->getCondition()->getType()->isIntegerTy() &&
        (ownsDivision(select->getTrueValue(), select->getParent()) ||
         ownsDivision(select->getFalseValue(), select->getParent()) || skipsWideProduct(*select)))
      selects.push_back(select);
  for (SelectInst* select : selects) {
    changes.record(*select, "divides only where the quotient is chosen");
    replaceWithBranch(*select);
  }
}

}  // namespace reedcc
