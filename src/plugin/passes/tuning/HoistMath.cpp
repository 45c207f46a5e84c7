// LLVM takes NVPTX's roots, quotients and approximations for calls that might trap, and so leaves
// sqrtf(dt) in any loop that branches before it. Declaring them harmless would also let it compute
// them on both sides of a branch, so they are moved here.
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "passes/tuning/Facts.h"
#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

bool hoistFrom(Loop& loop, const LoopInfo& loops, const DominatorTree& dominators) {
  BasicBlock* before = loop.getLoopPreheader();
  if (before == nullptr || loop.getLoopLatch() == nullptr) return false;
  SmallPtrSet<const Value*, 8> moved;
  const auto follows = [&](const Instruction& instruction) {
    return !isa<PHINode>(instruction) && !instruction.mayReadFromMemory() &&
           isSafeToSpeculativelyExecute(&instruction) &&
           any_of(instruction.operands(), [&](const Value* one) { return moved.contains(one); });
  };
  LoopBlocksRPO blocks(&loop);
  blocks.perform(&loops);
  for (BasicBlock* block : blocks) {
    if (!dominators.dominates(block, loop.getLoopLatch())) continue;
    for (Instruction& instruction : make_early_inc_range(*block)) {
      if (!loop.hasLoopInvariantOperands(&instruction) ||
          !(isMath(instruction) || follows(instruction)))
        continue;
      instruction.moveBefore(before->getTerminator()->getIterator());
      instruction.dropUBImplyingAttrsAndMetadata();
      instruction.updateLocationAfterHoist();
      moved.insert(&instruction);
    }
  }
  return !moved.empty();
}

}  // namespace

bool hoistMath(Function& function, FunctionAnalysisManager& analyses) {
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  if (loops.empty()) return false;
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  bool changed = false;
  const auto outerFirst = loops.getLoopsInPreorder();
  for (Loop* loop : reverse(outerFirst)) changed |= hoistFrom(*loop, loops, dominators);
  return changed;
}

}  // namespace reedcc::tuning
