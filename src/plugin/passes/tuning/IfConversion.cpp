// LLVM turns a short `if` and `else` into a select, but keeps the branches of `else if`. Without
// them a piecewise function is plain arithmetic, which can be shared and moved out of loops.
//
//   br %a, A, else;  else: br %b, B, C  ->  %x = select %a, %xA, (select %b, %xB, %xC)
//   join: %x = phi [%xA], [%xB], [%xC]
//
// Every arm is safe to speculate. A select does not pass on the poison of the side that it does
// not choose, and that includes the conditions of branches that would not have been reached.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// Of all arms together, with their branches.
constexpr unsigned kLargestSize = 20;

// A tree of branches whose ends all meet in one block.
class BranchTree {
 public:
  explicit BranchTree(BasicBlock& head) : head(head) {}

  bool isWorthConverting() {
    // LLVM converts a single `if` itself, unless other paths end where it does.
    return follow(head) && meeting != &head && meeting->hasNPredecessorsOrMore(3) &&
           !arms.empty() && isa<PHINode>(meeting->front());
  }

  void convert() {
    Instruction* branch = head.getTerminator();
    for (BasicBlock* arm : arms)
      for (Instruction& instruction : make_early_inc_range(drop_end(*arm)))
        speculateBefore(instruction, *branch);
    IRBuilder<> builder(branch);
    for (PHINode& phi : meeting->phis()) {
      Value* chosen = select(phi, head, builder);
      phi.removeIncomingValueIf([&](unsigned at) { return phi.getIncomingBlock(at) == &head; },
                                /*DeletePHIIfEmpty=*/false);
      phi.addIncoming(chosen, &head);
    }
    builder.CreateBr(meeting);
    branch->eraseFromParent();
    DeleteDeadBlocks(arms);
  }

 private:
  bool follow(BasicBlock& block) {
    // Metadata marks a loop's end, or a branch that the programmer called unlikely.
    const auto* branch = dyn_cast<BranchInst>(block.getTerminator());
    if (branch == nullptr || branch->hasMetadataOtherThanDebugLoc()) return false;
    return all_of(successors(&block), [&](BasicBlock* next) {
      if (next->getSinglePredecessor() == nullptr || next == &head) {
        if (meeting == nullptr) meeting = next;
        return next == meeting;
      }
      arms.push_back(next);
      size += sizeOf(next);
      return size <= kLargestSize && all_of(drop_end(*next), isCheapAndHarmless) && follow(*next);
    });
  }

  Value* select(PHINode& phi, BasicBlock& from, IRBuilder<>& builder) const {
    SmallVector<Value*, 2> values;
    for (BasicBlock* next : successors(&from))
      values.push_back(next == meeting ? phi.getIncomingValueForBlock(&from)
                                       : select(phi, *next, builder));
    if (all_equal(values)) return values.front();
    return builder.CreateSelect(cast<BranchInst>(from.getTerminator())->getCondition(), values[0],
                                values[1]);
  }

  BasicBlock& head;
  BasicBlock* meeting = nullptr;
  SmallVector<BasicBlock*, 8> arms;
  unsigned size = 0;
};

}  // namespace

void convertIfs(Function& function, FunctionAnalysisManager&, Changes& changes) {
  // The math library branches to rare special cases.
  if (isFromLibdevice(function)) return;
  for (BasicBlock& block : function) {
    if (block.getTerminator()->getNumSuccessors() != 2) continue;
    if (BranchTree tree(block); tree.isWorthConverting()) {
      changes.record(*block.getTerminator(), "branches became selects");
      tree.convert();
    }
  }
}

}  // namespace reedcc
