// An `else` receives the copies for the phis behind it, and where those set accumulators, ptxas
// serialises every wgmma of the kernel. LLVM makes such arms itself, for a value that the other arm
// has computed already. Without the arm, the copies stand in front of the branch, as with nvcc.
//
//   br %c, A, B;  B: %y = add %x, 1; br join  ->  %y = add %x, 1; br %c, A, join
//
// The arm is safe to speculate, and only its own path reads what it computes.
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/tuning/Queries.h"

namespace reedcc {
namespace {

// With its jump.
constexpr unsigned largestArm = 6;

bool isShortArm(llvm::BasicBlock& arm, const llvm::BasicBlock& head, const llvm::LoopInfo& loops) {
  const llvm::BasicBlock* join = arm.getSingleSuccessor();
  return join != nullptr && arm.getSinglePredecessor() == &head && !arm.hasAddressTaken() &&
         !llvm::is_contained(successors(&head), join) && llvm::isa<llvm::PHINode>(join->front()) &&
         !loops.isLoopHeader(join) && loops.getLoopFor(join) == loops.getLoopFor(&head) &&
         sizeOf(&arm) <= largestArm && llvm::all_of(llvm::drop_end(arm), isCheapAndHarmless);
}

void hoist(llvm::BasicBlock& arm, llvm::BranchInst& branch) {
  llvm::BasicBlock* join = arm.getSingleSuccessor();
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::drop_end(arm)))
    speculateBefore(instruction, branch);
  for (llvm::PHINode& phi : join->phis())
    phi.addIncoming(phi.getIncomingValueForBlock(&arm), branch.getParent());
  branch.replaceSuccessorWith(&arm, join);
  llvm::DeleteDeadBlock(&arm);
}

}  // namespace

void hoistShortArms(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                    Changes& changes) {
  if (llvm::none_of(instructions(function),
                    [](const llvm::Value& one) { return isAsmWith(one, "wgmma."); }))
    return;
  llvm::LoopInfo& loops = analyses.getResult<llvm::LoopAnalysis>(function);
  for (llvm::BasicBlock& head : function) {
    // Metadata marks a loop's end, or a branch that the programmer called unlikely.
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(head.getTerminator());
    if (branch == nullptr || !branch->isConditional() || branch->hasMetadataOtherThanDebugLoc())
      continue;
    for (llvm::BasicBlock* arm : successors(&head)) {
      if (!isShortArm(*arm, head, loops)) continue;
      changes.record(*branch, "lost its shorter arm");
      loops.removeBlock(arm);
      hoist(*arm, *branch);
      break;
    }
  }
}

}  // namespace reedcc
