// LLVM hoists all that a loop leaves unchanged, and each hoisted value holds registers throughout.
// Where registers are short, this computes the cheap ones in the loop again. A minimum cut weighs
// the registers that stay live against the instructions that are repeated.
//
//   %a = base + 1*n;  …  %z = base + 26*n        loop: use(base + 1*n)  …  use(base + 26*n)
//   loop: use(%a)  …  use(%z)               ->
//
// A copy is integer arithmetic without effects, on the same operands, which dominate the loop. It
// gives the same value. Floating-point products stay, since their place decides what is fused.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>

#include "passes/registers/MinimumCut.h"
#include "passes/registers/RegisterPressure.h"
#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {
namespace {

// Costs are in sixteenths of an instruction for each iteration.
constexpr int64_t kInstruction = 16;
constexpr int64_t kSpill = 6 * kInstruction;
constexpr size_t kMostInvariants = 2000;
constexpr unsigned kRegistersOfPtxas = 12;
// Up to here ptxas repeats enough by itself to reach full occupancy.
constexpr unsigned kPressureThatPtxasMends = 32;
constexpr int kStepsOfOccupancy = 8;

bool canBeRepeated(const Value* value) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || instruction->isIntDivRem()) return false;
  const auto isFloat = [](const Value* part) { return part->getType()->isFPOrFPVectorTy(); };
  return isa<BinaryOperator, CastInst, GetElementPtrInst, ICmpInst, SelectInst>(instruction) &&
         !isFloat(instruction) && none_of(instruction->operands(), isFloat);
}

int64_t costOfRepeating(const Instruction& instruction) {
  return 1 + kInstruction * sizeOf(instruction) * std::max(registersOf(instruction), 1U);
}

class Rematerializer {
 public:
  Rematerializer(Function& function, FunctionAnalysisManager& analyses, Changes& changes)
      : loops_(analyses.getResult<LoopAnalysis>(function)),
        dominators_(analyses.getResult<DominatorTreeAnalysis>(function)),
        evolution_(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        changes_(changes),
        budget_(registerBudget(function)) {
    for (const BasicBlock* block : ReversePostOrderTraversal<Function*>(&function))
      order_.try_emplace(block, order_.size());
  }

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
        for (Instruction* value : chooseRepeated(*loop, peak))
          repeatIn(*loop, *value, isPerBlock, copies);
        hideOperands(*loop, copies, isPerBlock);
      }
      level = std::move(inner);
    }
  }

 private:
  bool spills(unsigned peak) const { return peak + kRegistersOfPtxas > budget_; }

  // The loop would spill, or strides over the grid and so seldom runs often enough to repay it.
  bool isHoistingCostly(const Loop& loop, unsigned peak) const {
    return spills(peak) || isGridStride(loop, evolution_);
  }

  // Occupancy falls as registers rise, so one is worth half its share of the loop's work.
  int64_t worthOfRegister(const Loop& loop, unsigned peak) const {
    int64_t work = 0;
    for (BasicBlock* block : loop.blocks())
      work += int64_t{sizeOf(block)} << (loops_.getLoopFor(block) == &loop ? 0 : 2);
    const int64_t share = kInstruction * work / peak / 2;
    return isHoistingCostly(loop, peak) ? std::max(share, kSpill) : share;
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

  // Users come before their operands. Each value has two nodes: on the source's side of the cut,
  // the first says that the loop needs the value, and the second that it computes it.
  std::vector<Instruction*> chooseRepeated(const Loop& loop, unsigned peak) const {
    const int64_t worth = worthOfRegister(loop, peak);
    FlowNetwork network;
    MapVector<Value*, unsigned> nodes;
    const auto need = [&](unsigned by, Value* value) {
      if (!isa<Instruction, Argument>(value) || !loop.isLoopInvariant(value)) return;
      const auto [node, isNew] = nodes.try_emplace(value);
      if (isNew) {
        node->second = network.addNode();
        network.addNode();
      }
      network.addEdge(by, node->second, FlowNetwork::uncuttable);
    };
    for (BasicBlock* block : loop.blocks())
      for (Instruction& instruction : *block)
        for (const Use& use : instruction.operands())
          if (loop.contains(placeOf(use))) need(FlowNetwork::source, use);
    const size_t used = nodes.size();
    for (size_t next = 0; next < nodes.size(); ++next) {
      const auto [value, needed] = nodes.begin()[next];
      const unsigned computed = needed + 1;
      int64_t held = isLiveBeyond(loop, *value) ? 0 : worth * registersOf(*value);
      // An offset is free, so it always goes with its use.
      if (withoutOffset(value) != value) held = worth * 2 + kInstruction;
      if (held == 0) continue;
      network.addEdge(needed, computed, held);
      const bool mayRepeat = canBeRepeated(value) && nodes.size() < kMostInvariants;
      network.addEdge(
          computed, FlowNetwork::sink,
          mayRepeat ? costOfRepeating(*cast<Instruction>(value)) : FlowNetwork::uncuttable);
      if (!mayRepeat) continue;
      for (Value* operand : cast<Instruction>(value)->operands()) need(computed, operand);
    }

    const std::vector<bool> withSource = network.minimumCut();
    std::vector<Instruction*> repeated;
    SmallPtrSet<const Value*, 32> heldBefore;
    for (const auto& [value, needed] : make_range(nodes.begin(), nodes.begin() + used))
      heldBefore.insert(withoutOffset(value));
    int freed = 0;
    for (const auto& [value, needed] : nodes) {
      if (withSource[needed + 1]) repeated.push_back(cast<Instruction>(value));
      const bool isHeld = withSource[needed] && !withSource[needed + 1];
      if (!isLiveBeyond(loop, *value))
        freed += (heldBefore.contains(value) - isHeld) * int(registersOf(*value));
    }
    // Occupancy moves in steps, which a few registers seldom reach.
    if (freed * kStepsOfOccupancy < int(std::min(peak, budget_))) return {};
    sort(repeated, [&](const Instruction* a, const Instruction* b) {
      if (a->getParent() == b->getParent()) return b->comesBefore(a);
      return order_.at(a->getParent()) > order_.at(b->getParent());
    });
    return repeated;
  }

  // As late as a copy can stand without entering an inner loop.
  Instruction* outsideInnerLoops(const Loop& loop, Instruction* place) const {
    while (loops_.getLoopFor(place->getParent()) != &loop)
      place = dominators_[place->getParent()]->getIDom()->getBlock()->getTerminator();
    return place;
  }

  void repeatIn(const Loop& loop, Instruction& value, bool isPerBlock,
                std::vector<Instruction*>& copies) {
    MapVector<BasicBlock*, SmallVector<Use*>> groups;
    for (Use& use : value.uses())
      if (loop.contains(placeOf(use)))
        groups[isPerBlock ? outsideInnerLoops(loop, placeOf(use))->getParent() : nullptr].push_back(
            &use);
    for (const auto& uses : make_second_range(groups)) {
      Instruction* place = placeOf(*uses.front());
      for (const Use* use : uses)
        place = dominators_.findNearestCommonDominator(place, placeOf(*use));
      Instruction* copy = copies.emplace_back(value.clone());
      copy->insertBefore(outsideInnerLoops(loop, place)->getIterator());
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
  DenseMap<const BasicBlock*, unsigned> order_;
};

}  // namespace

void rematerialize(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (analyses.getResult<LoopAnalysis>(function).empty()) return;
  Rematerializer(function, analyses, changes).run(function);
}

}  // namespace reedcc
