#include "passes/loops/LoopShape.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {

bool anyInstruction(const Loop& loop, function_ref<bool(const Instruction&)> matches) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, matches); });
}

bool hasSimpleShape(const Loop& loop) {
  return loop.isLoopSimplifyForm() && loop.getExitingBlock() == loop.getLoopLatch() &&
         isa<BranchInst>(loop.getLoopLatch()->getTerminator()) &&
         !anyInstruction(loop, std::not_fn(canBeCopied));
}

bool hasConvergentCall(const Loop& loop) {
  return anyInstruction(loop, [](const Instruction& instruction) {
    return isa<CallBase>(instruction) && cast<CallBase>(instruction).isConvergent();
  });
}

bool isCheap(const SCEV* count) {
  return !isa<SCEVCouldNotCompute>(count) && count->getType()->getIntegerBitWidth() >= 32 &&
         !SCEVExprContains(count, [](const SCEV* part) {
           const auto* division = dyn_cast<SCEVUDivExpr>(part);
           return division != nullptr && !isa<SCEVConstant>(division->getRHS());
         });
}

}  // namespace reedcc
