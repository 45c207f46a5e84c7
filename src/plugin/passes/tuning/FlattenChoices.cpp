// LLVM turns a short `if` and `else` into a selection, but keeps the branches of `else if`. Without
// them a piecewise function is plain arithmetic, which can be shared and moved out of loops.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/semantics/Semantics.h"
#include "passes/tuning/Facts.h"
#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

// Of all arms together, with their branches.
constexpr unsigned kLargestSize = 20;

// Most GPUs are slow at double precision, so none of it is done in vain.
bool isCheapAndHarmless(const Instruction& instruction) {
  const auto isDouble = [](const Value* value) { return value->getType()->isDoubleTy(); };
  return sizeOf(instruction) <= 1 && !isa<PHINode>(instruction) &&
         !instruction.mayReadFromMemory() && isSafeToSpeculativelyExecute(&instruction) &&
         !isDouble(&instruction) && none_of(instruction.operands(), isDouble);
}

// A tree of branches whose ends all meet in one block.
class Choice {
 public:
  explicit Choice(BasicBlock& head) : head(head) {}

  bool isWorthFlattening() {
    return follow(head) && ends > 2 && meeting != &head && isa<PHINode>(meeting->front());
  }

  void flatten() {
    Instruction* branch = head.getTerminator();
    for (BasicBlock* arm : arms)
      for (Instruction& instruction : make_early_inc_range(drop_end(*arm))) {
        instruction.moveBefore(branch->getIterator());
        instruction.dropUBImplyingAttrsAndMetadata();
        instruction.updateLocationAfterHoist();
      }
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
        if (ends++ == 0) meeting = next;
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
  unsigned ends = 0, size = 0;
};

}  // namespace

bool flattenChoices(Function& function, FunctionAnalysisManager&) {
  // The math library branches to rare special cases.
  if (isFromLibdevice(function)) return false;
  bool changed = false;
  for (BasicBlock& block : function) {
    if (block.getTerminator()->getNumSuccessors() != 2) continue;
    if (Choice choice(block); choice.isWorthFlattening()) {
      choice.flatten();
      changed = true;
    }
  }
  return changed;
}

}  // namespace reedcc::tuning
