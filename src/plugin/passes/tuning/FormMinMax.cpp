// `if (score > best) best = score` is a maximum, one instruction. LLVM finds that too, unless it
// has first rewritten the comparison, as it does for a score that was raised to zero.
//
//   br (icmp sgt %a, %b), T, F;  join: phi [%a, T], [%b, F]  ->  call @llvm.smax(%a, %b)
//
// Both operands reach the branch, so they dominate the join and neither is poison. Where they are
// equal, either choice gives the same number.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {

void formMinMax(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (BasicBlock& block : function) {
    BasicBlock* ifTrue = nullptr;
    BasicBlock* ifFalse = nullptr;
    const BranchInst* branch = GetIfCondition(&block, ifTrue, ifFalse);
    auto* test = branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
    if (test == nullptr || test->isEquality() || branch->getParent() == &block) continue;
    for (PHINode* phi : to_vector(make_pointer_range(block.phis()))) {
      const std::pair chosen(phi->getIncomingValueForBlock(ifTrue),
                             phi->getIncomingValueForBlock(ifFalse));
      Value* left = test->getOperand(0);
      Value* right = test->getOperand(1);
      const bool keepsLeft = chosen == std::pair(left, right);
      if (!phi->getType()->isIntegerTy() || !(keepsLeft || chosen == std::pair(right, left)))
        continue;
      const bool larger = keepsLeft == ICmpInst::isGT(test->getStrictPredicate());
      const Intrinsic::ID maximum = test->isSigned() ? Intrinsic::smax : Intrinsic::umax;
      IRBuilder<> builder(&block, block.getFirstInsertionPt());
      phi->replaceAllUsesWith(builder.CreateBinaryIntrinsic(
          larger ? maximum : getInverseMinMaxIntrinsic(maximum), left, right));
      changes.record(*phi, larger ? "formed a maximum" : "formed a minimum");
      phi->eraseFromParent();
    }
  }
}

}  // namespace reedcc
