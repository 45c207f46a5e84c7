// LLVM takes NVPTX's roots, quotients and approximations for calls that might trap, and so leaves
// sqrtf(dt) in any loop that branches before it. Declaring them harmless would also let it compute
// them on both sides of a branch, so they are moved here.
//
//   loop: …; %r = call @llvm.nvvm.sqrt.rn.f(%dt)  ->  %r = call …(%dt);  loop: …
//
// The operands are invariant, and a GPU's floating-point instructions neither trap nor set flags.
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "passes/loops/Cleanup.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

void hoistFrom(Loop& loop, const LoopInfo& loops, const DominatorTree& dominators,
               Changes& changes) {
  BasicBlock* before = loop.getLoopPreheader();
  if (before == nullptr || loop.getLoopLatch() == nullptr) return;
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
      changes.record(instruction, "hoisted");
      instruction.moveBefore(before->getTerminator()->getIterator());
      instruction.dropUBImplyingAttrsAndMetadata();
      instruction.updateLocationAfterHoist();
      moved.insert(&instruction);
    }
  }
}

}  // namespace

void hoistMath(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const LoopInfo& loops = simplifiedLoops(function, analyses);
  if (loops.empty()) return;
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  const auto outerFirst = loops.getLoopsInPreorder();
  for (Loop* loop : reverse(outerFirst)) hoistFrom(*loop, loops, dominators, changes);
}

}  // namespace reedcc
