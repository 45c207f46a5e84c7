// The back end reads a function's parameters with loads, and turns a choice between two loads into
// one load from a chosen address. ptxas makes nonsense of such an `ld.param` outside a kernel. A
// load with a second use is left alone, so each parameter gets one that costs no instruction:
//
//   select i1 %c, i32 %a, i32 %b  ->  call void @llvm.fake.use(i32 %a), the same for %b, select …
//
// The back end may move arithmetic out of a select's arms, so it does not matter what the arms are.
#include <llvm/IR/InstIterator.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

bool choosesBetweenVariables(const llvm::Instruction& instruction) {
  const auto* select = llvm::dyn_cast<llvm::SelectInst>(&instruction);
  return select && !llvm::isa<llvm::Constant>(select->getTrueValue()) &&
         !llvm::isa<llvm::Constant>(select->getFalseValue());
}

// Each member of a struct has a load of its own.
void addSecondUses(llvm::Value& value, llvm::Instruction& place) {
  if (!value.getType()->isAggregateType()) {
    llvm::IRBuilder<>(&place).CreateIntrinsic(llvm::Intrinsic::fake_use, {}, {&value});
    return;
  }
  for (llvm::User* user : value.users())
    if (auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(user))
      addSecondUses(*member, *member->getNextNode());
}

}  // namespace

void keepParameterLoads(llvm::Function& function, llvm::FunctionAnalysisManager&,
                        Changes& changes) {
  if (isKernel(function) || llvm::none_of(llvm::instructions(function), choosesBetweenVariables))
    return;
  for (llvm::Argument& parameter : function.args()) {
    if (parameter.use_empty() || parameter.hasByValAttr()) continue;
    addSecondUses(parameter, *function.front().getFirstNonPHIOrDbgOrAlloca());
    changes.record(function, "a parameter keeps its own load");
  }
}

}  // namespace reedcc
