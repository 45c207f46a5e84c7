// A kernel's prologue and epilogue often compute the same indices. LLVM merges them, so that they
// hold registers all through the main loop. Where that loop would spill, this computes them again.
//
//   %i = f(%t);  use(%i);  loop;  use(%i)    ->    %i = f(%t);  use(%i);  loop;  use(f(hide(%t)))
//
// A copy is integer arithmetic without effects, on the same operands. It gives the same value.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

#include "passes/registers/RegisterPressure.h"
#include "passes/registers/RepeatedValues.h"
#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr int kFewestFreedRegisters = 4;

class EpilogueRecomputer {
 public:
  EpilogueRecomputer(Function& function, FunctionAnalysisManager& analyses, Changes& changes)
      : loops_(analyses.getResult<LoopAnalysis>(function)),
        dominators_(analyses.getResult<DominatorTreeAnalysis>(function)),
        postDominators_(analyses.getResult<PostDominatorTreeAnalysis>(function)),
        changes_(changes),
        order_(blockOrderOf(function)) {}

  void run(const Loop& loop) {
    BasicBlock* epilogue = epilogueOf(loop);
    if (epilogue == nullptr) return;
    const auto isLiveAnyway = [&](const Value& value) {
      return any_of(value.uses(), [&](const Use& use) {
        return !isIn(*epilogue, use) &&
               order_.lookup(placeOf(use)->getParent()) >= order_.at(loop.getHeader());
      });
    };
    const RepeatedValues repeated =
        chooseRepeated(neededIn(*epilogue, loop), costOfSpill, order_, isLiveAnyway);
    if (repeated.freedRegisters < kFewestFreedRegisters) return;
    SmallSetVector<Instruction*, 32> copies;
    for (Instruction* value : repeated.instructions) copies.insert(repeatIn(*epilogue, *value));
    hideOperands(*epilogue, copies);
  }

 private:
  // Where the paths that leave the loop have joined those that skip it.
  BasicBlock* epilogueOf(const Loop& loop) const {
    BasicBlock* block = loop.getHeader();
    while (block != nullptr && loops_.getLoopFor(block) != nullptr)
      block = postDominators_[block]->getIDom()->getBlock();
    if (block == nullptr) return nullptr;
    BasicBlock* next = block->getSingleSuccessor();
    const bool joinsLater = next != nullptr && loops_.getLoopFor(next) == nullptr &&
                            !dominators_.dominates(block, next);
    return joinsLater ? next : block;
  }

  bool isIn(const BasicBlock& epilogue, const Use& use) const {
    const BasicBlock* block = placeOf(use)->getParent();
    return dominators_.isReachableFromEntry(block) && dominators_.dominates(&epilogue, block);
  }

  std::vector<Value*> neededIn(BasicBlock& epilogue, const Loop& loop) const {
    std::vector<Value*> needed;
    const BasicBlock* last = dominators_.findNearestCommonDominator(
        dominators_[&epilogue]->getIDom()->getBlock(),
        dominators_[loop.getHeader()]->getIDom()->getBlock());
    for (const DomTreeNode* node = dominators_[last]; node != nullptr; node = node->getIDom())
      for (Instruction& value : *node->getBlock())
        if (any_of(value.uses(), [&](const Use& use) { return isIn(epilogue, use); }))
          needed.push_back(&value);
    return needed;
  }

  Instruction* repeatIn(const BasicBlock& epilogue, Instruction& value) {
    Instruction* copy = value.clone();
    Instruction* place = nullptr;
    for (Use& use : make_early_inc_range(value.uses())) {
      if (!isIn(epilogue, use)) continue;
      place = place ? dominators_.findNearestCommonDominator(place, placeOf(use)) : placeOf(use);
      use.set(copy);
    }
    copy->insertBefore(outsideInnerLoops(nullptr, place, loops_, dominators_)->getIterator());
    changes_.record(*copy, "is computed again after a loop, to save registers");
    if (value.use_empty()) value.eraseFromParent();
    return copy;
  }

  // The back end and ptxas would find that the copies equal their originals, and merge them.
  void hideOperands(BasicBlock& epilogue, const SmallSetVector<Instruction*, 32>& copies) const {
    DenseMap<Value*, Value*> hidden;
    IRBuilder<> builder(&epilogue, epilogue.getFirstInsertionPt());
    for (Instruction* copy : copies) {
      for (Use& operand : copy->operands()) {
        if (!operand->getType()->isIntegerTy(32) || registersOf(*operand) == 0 ||
            copies.contains(dyn_cast<Instruction>(operand)))
          continue;
        Value*& standIn = hidden[operand];
        if (standIn == nullptr) standIn = hideFromPtxas(builder, operand);
        operand = standIn;
      }
    }
  }

  const LoopInfo& loops_;
  const DominatorTree& dominators_;
  const PostDominatorTree& postDominators_;
  Changes& changes_;
  const BlockOrder order_;
};

}  // namespace

void recomputeAfterLoops(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const auto& loops = analyses.getResult<LoopAnalysis>(function);
  if (loops.empty()) return;
  // One loop sets the kernel's count.
  const RegisterPressure pressure(function);
  const Loop* fullest = *max_element(loops, [&](const Loop* a, const Loop* b) {
    return pressure.peakIn(*a) < pressure.peakIn(*b);
  });
  if (wouldSpill(pressure.peakIn(*fullest), registerBudget(function)))
    EpilogueRecomputer(function, analyses, changes).run(*fullest);
}

}  // namespace reedcc
