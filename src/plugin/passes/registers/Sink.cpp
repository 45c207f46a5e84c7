// Moves arithmetic down to its uses, where that spares the threads that never get there or frees
// registers. It stands in for LLVM's sinking, which also carries a sum past any amount of code and
// so keeps all of its terms live.
//
//   %x = f(%a);  if (c) use(%x)  ->  if (c) use(f(%a))
//
// What moves has no effect and reads no memory that can change. Its new block is dominated by the
// old one, dominates every use, and lies in the same loop or one within it, so it sees the same
// operands.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/registers/RegisterPressure.h"

using namespace llvm;

namespace reedcc {
namespace {

// Longer lists of uses are not searched.
constexpr unsigned kMostUses = 32;
constexpr unsigned kFewestRareCases = 12;

bool canSink(const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return isParameterField(load) ||
           (load->isSimple() && spaceOf(load->getPointerOperand()) == Space::Constant);
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction);
      call != nullptr && call->getIntrinsicID() == Intrinsic::nvvm_mulhi_ull)
    return true;
  return isMath(instruction) || isa<BinaryOperator, UnaryOperator, CastInst, GetElementPtrInst,
                                    CmpInst, SelectInst, MinMaxIntrinsic>(instruction);
}

// The last place that comes before all uses, or null if there are none.
Instruction* latestPlace(Instruction& instruction, const DominatorTree& dominators) {
  Instruction* place = nullptr;
  for (const Use& use : instruction.uses()) {
    Instruction* user = placeOf(use);
    if (!dominators.isReachableFromEntry(user->getParent())) continue;
    place = place != nullptr ? dominators.findNearestCommonDominator(place, user) : user;
  }
  return place;
}

// Whether only branches lie between the blocks, and no place where paths meet.
bool isArmOf(const BasicBlock* arm, const BasicBlock* head) {
  while (arm != nullptr && arm != head) arm = arm->getUniquePredecessor();
  return arm == head;
}

// LLVM hoists from all the cases of a switch in a loop, though most of them never run.
bool isRareCase(const BasicBlock& block, const BasicBlock& from, const LoopInfo& loops) {
  const BasicBlock* head = block.getUniquePredecessor();
  const auto* choice = head != nullptr ? dyn_cast<SwitchInst>(head->getTerminator()) : nullptr;
  const Loop* loop = loops.getLoopFor(&block);
  return choice != nullptr && choice->getNumCases() >= kFewestRareCases && loop != nullptr &&
         loop->getParentLoop() == loops.getLoopFor(&from);
}

// The registers of the operands that would have to stay live until `target`.
unsigned prolongedRegisters(const Instruction& instruction, const BasicBlock* target,
                            const DominatorTree& dominators) {
  SmallPtrSet<const Value*, 4> seen;
  unsigned prolonged = 0;
  for (const Value* operand : instruction.operands()) {
    const unsigned registers = registersOf(*operand);
    if (registers == 0 || !seen.insert(operand).second) continue;
    const bool isLiveThere =
        !operand->hasNUsesOrMore(kMostUses) && any_of(operand->uses(), [&](const Use& use) {
          return dominators.dominates(target, placeOf(use)->getParent());
        });
    if (!isLiveThere) prolonged += registers;
  }
  return prolonged;
}

}  // namespace

void sinkArithmetic(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  const auto& postDominators = analyses.getResult<PostDominatorTreeAnalysis>(function);
  const auto& loops = analyses.getResult<LoopAnalysis>(function);
  for (BasicBlock* block : post_order(&function)) {
    for (Instruction& instruction : make_early_inc_range(reverse(*block))) {
      Instruction* place = canSink(instruction) ? latestPlace(instruction, dominators) : nullptr;
      if (place == nullptr) continue;
      BasicBlock* target = place->getParent();
      while (loops.getLoopFor(target) != loops.getLoopFor(block) &&
             !isRareCase(*target, *block, loops))
        target = dominators[target]->getIDom()->getBlock();
      if (target == block) continue;
      const unsigned prolonged = prolongedRegisters(instruction, target, dominators);
      // Where nothing is gained, the author's order may be hiding a latency.
      const bool gains = postDominators.dominates(target, block)
                             ? prolonged < registersOf(instruction)
                             : prolonged <= registersOf(instruction) || isArmOf(target, block);
      if (!gains && !isRareCase(*target, *block, loops)) continue;
      instruction.moveBefore(*target, target->getFirstInsertionPt());
      changes.record(instruction, "sank to its uses");
    }
  }
}

}  // namespace reedcc
