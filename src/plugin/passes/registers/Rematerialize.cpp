// LLVM hoists all that a loop leaves unchanged, and each hoisted value holds registers throughout.
// Where registers are short, this computes the cheap ones in the loop again.
//
//   %a = base + 1*n;  …  %z = base + 26*n        loop: use(base + 1*n)  …  use(base + 26*n)
//   loop: use(%a)  …  use(%z)               ->
//
// A copy is integer arithmetic without effects, on the same operands, which dominate the loop. It
// gives the same value.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Dominators.h>

#include "passes/registers/RegisterPressure.h"
#include "passes/registers/RepeatedValues.h"
#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {
namespace {

// Up to here ptxas repeats enough by itself to reach full occupancy.
constexpr unsigned kPressureThatPtxasMends = 32;
constexpr int kStepsOfOccupancy = 8;

class Rematerializer {
 public:
  Rematerializer(Function& function, FunctionAnalysisManager& analyses, Changes& changes)
      : loops_(analyses.getResult<LoopAnalysis>(function)),
        dominators_(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution_(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        changes_(changes),
        budget_(registerBudget(function)),
        order_(blockOrderOf(function)) {}

  // Outer loops go first, and of neighbours the last, whose uses keep values live in the others.
  void run(const Function& function) {
    std::vector<Loop*> level(loops_.begin(), loops_.end());
    while (!level.empty()) {
      sort(level, [&](const Loop* a, const Loop* b) {
        return order_.at(a->getHeader()) > order_.at(b->getHeader());
      });
      const RegisterPressure pressure(function);
      std::vector<Loop*> inner;
      for (Loop* loop : level) {
        const unsigned peak = pressure.peakIn(*loop);
        if (peak <= pressureAtFullOccupancy) continue;
        append_range(inner, *loop);
        if (peak <= kPressureThatPtxasMends && !isHoistingCostly(*loop, peak)) continue;
        // One copy for all uses would stay live through the inner loops, which matter most.
        const bool isPerBlock = spills(peak) && !loop->isInnermost();
        std::vector<Instruction*> copies;
        for (Instruction* value : repeatedIn(*loop, peak))
          repeatIn(*loop, *value, isPerBlock, copies);
        hideOperands(*loop, copies, isPerBlock);
      }
      level = std::move(inner);
    }
  }

 private:
  bool spills(unsigned peak) const { return wouldSpill(peak, budget_); }

  // The loop would spill, or strides over the grid and so seldom runs often enough to repay it.
  bool isHoistingCostly(const Loop& loop, unsigned peak) const {
    return spills(peak) || isGridStride(loop, evolution_);
  }

  // Occupancy falls as registers rise, so one is worth half its share of the loop's work.
  int64_t worthOfRegister(const Loop& loop, unsigned peak) const {
    int64_t work = 0;
    for (BasicBlock* block : loop.blocks())
      work += int64_t{sizeOf(block)} << (loops_.getLoopFor(block) == &loop ? 0 : 2);
    const int64_t share = costOfInstruction * work / peak / 2;
    return isHoistingCostly(loop, peak) ? std::max(share, costOfSpill) : share;
  }

  bool isLiveBeyond(const Loop& loop, const Value& value) const {
    const auto* instruction = dyn_cast<Instruction>(&value);
    const Loop* outer = loop.getParentLoop();
    if (outer != nullptr && (instruction == nullptr || !outer->contains(instruction))) return true;
    return any_of(value.uses(), [&](const Use& use) {
      const BasicBlock* block = placeOf(use)->getParent();
      return !loop.contains(block) && order_.lookup(block) > order_.at(loop.getHeader());
    });
  }

  std::vector<Instruction*> repeatedIn(const Loop& loop, unsigned peak) const {
    std::vector<Value*> needed;
    for (BasicBlock* block : loop.blocks())
      for (Instruction& instruction : *block)
        for (const Use& use : instruction.operands())
          if (loop.contains(placeOf(use)) && loop.isLoopInvariant(use)) needed.push_back(use);
    auto [repeated, freed] =
        chooseRepeated(needed, worthOfRegister(loop, peak), order_,
                       [&](const Value& value) { return isLiveBeyond(loop, value); });
    // Occupancy moves in steps, which a few registers seldom reach.
    if (freed * kStepsOfOccupancy < int(std::min(peak, budget_))) return {};
    return repeated;
  }

  void repeatIn(const Loop& loop, Instruction& value, bool isPerBlock,
                std::vector<Instruction*>& copies) {
    const auto latestFor = [&](Instruction* user) {
      return outsideInnerLoops(&loop, user, loops_, dominators_);
    };
    MapVector<BasicBlock*, SmallVector<Use*>> groups;
    for (Use& use : value.uses())
      if (loop.contains(placeOf(use)))
        groups[isPerBlock ? latestFor(placeOf(use))->getParent() : nullptr].push_back(&use);
    for (const auto& uses : make_second_range(groups)) {
      Instruction* place = placeOf(*uses.front());
      for (const Use* use : uses)
        place = dominators_.findNearestCommonDominator(place, placeOf(*use));
      Instruction* copy = copies.emplace_back(value.clone());
      copy->insertBefore(latestFor(place)->getIterator());
      for (Use* use : uses) use->set(copy);
      changes_.record(*copy, "is computed in the loop, to save registers");
    }
    if (value.use_empty()) value.eraseFromParent();
  }

  // The back end would find that the copies equal their originals, or each other, and merge them.
  void hideOperands(const Loop& loop, ArrayRef<Instruction*> copies, bool isPerBlock) const {
    DenseMap<std::pair<BasicBlock*, Value*>, Value*> hidden;
    for (Instruction* copy : copies) {
      BasicBlock* block = isPerBlock ? copy->getParent() : loop.getHeader();
      for (Use& operand : copy->operands()) {
        if (!operand->getType()->isIntegerTy(32) || registersOf(*operand) == 0 ||
            !loop.isLoopInvariant(operand))
          continue;
        Value*& standIn = hidden[{block, operand}];
        IRBuilder<> builder(block, block->getFirstInsertionPt());
        if (standIn == nullptr) standIn = hideApart(builder, operand, order_.at(block));
        operand = standIn;
      }
    }
  }

  const LoopInfo& loops_;
  const DominatorTree& dominators_;
  ScalarEvolution& evolution_;
  Changes& changes_;
  const unsigned budget_;
  const BlockOrder order_;
};

}  // namespace

void rematerialize(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (analyses.getResult<LoopAnalysis>(function).empty()) return;
  Rematerializer(function, analyses, changes).run(function);
}

}  // namespace reedcc
