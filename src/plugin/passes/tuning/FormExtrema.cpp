// `if (score > best) best = score` is a maximum, one instruction. LLVM finds that too, unless it
// has first rewritten the comparison, as it does for a score that was raised to zero.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {

bool formExtrema(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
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
      phi->eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

}  // namespace reedcc::tuning
