// Within a loop, the back end hoists what two arms both compute in front of their branch. For the
// bounds checks of a tile that is dozens of predicates, where a thread has seven.
//
//   a: %n > 0;  %n > 1; …    b: %n > 0;  %n > 1; …   ->  a: hide(%n, 1) > 0; …    b: hide(%n, 2) >
//   0; …
//
// The hidden value equals the plain one.
#include <llvm/ADT/MapVector.h>

#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {

void keepComparisonsApart(Function& function, FunctionAnalysisManager&, Changes& changes) {
  constexpr size_t fewestComparisons = 16;
  MapVector<Value*, MapVector<BasicBlock*, SmallVector<ICmpInst*>>> comparisons;
  for (Instruction& instruction : instructions(function))
    if (auto* comparison = dyn_cast<ICmpInst>(&instruction);
        comparison != nullptr && isa<ConstantInt>(comparison->getOperand(1)) &&
        comparison->getOperand(0)->getType()->isIntegerTy(32))
      comparisons[comparison->getOperand(0)][comparison->getParent()].push_back(comparison);

  for (auto& [value, arms] : comparisons) {
    arms.remove_if([](const auto& arm) { return arm.second.size() < fewestComparisons; });
    if (arms.size() < 2) continue;
    for (const auto& [tag, arm] : enumerate(arms)) {
      IRBuilder<> builder(arm.second.front());
      Value* hidden = hideApart(builder, value, tag);
      for (ICmpInst* comparison : arm.second) comparison->setOperand(0, hidden);
      changes.record(*arm.second.front(), "stays in its arm");
    }
  }
}

}  // namespace reedcc
