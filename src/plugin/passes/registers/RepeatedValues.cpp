#include "passes/registers/RepeatedValues.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>

#include "passes/registers/MinimumCut.h"
#include "passes/registers/RegisterPressure.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr size_t kMostValues = 2000;

// Floating-point products stay, since their place decides what is fused.
bool canBeRepeated(const Value* value) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || instruction->isIntDivRem()) return false;
  const auto isFloat = [](const Value* part) { return part->getType()->isFPOrFPVectorTy(); };
  return isa<BinaryOperator, CastInst, GetElementPtrInst, ICmpInst, SelectInst>(instruction) &&
         !isFloat(instruction) && none_of(instruction->operands(), isFloat);
}

int64_t costOfRepeating(const Instruction& instruction) {
  return 1 + costOfInstruction * sizeOf(instruction) * std::max(registersOf(instruction), 1U);
}

}  // namespace

BlockOrder blockOrderOf(const Function& function) {
  BlockOrder order;
  for (const BasicBlock* block : ReversePostOrderTraversal<const Function*>(&function))
    order.try_emplace(block, order.size());
  return order;
}

// Each value has two nodes: on the source's side of the cut, the first says that the value is
// needed, and the second that it is computed again.
RepeatedValues chooseRepeated(ArrayRef<Value*> needed, int64_t worth, const BlockOrder& order,
                              function_ref<bool(const Value&)> isLiveAnyway) {
  FlowNetwork network;
  MapVector<Value*, unsigned> nodes;
  const auto need = [&](unsigned by, Value* value) {
    if (!isa<Instruction, Argument>(value)) return;
    const auto [node, isNew] = nodes.try_emplace(value);
    if (isNew) {
      node->second = network.addNode();
      network.addNode();
    }
    network.addEdge(by, node->second, FlowNetwork::uncuttable);
  };
  for (Value* value : needed) need(FlowNetwork::source, value);
  for (size_t next = 0; next < nodes.size(); ++next) {
    const auto [value, node] = nodes.begin()[next];
    const unsigned computed = node + 1;
    int64_t held = isLiveAnyway(*value) ? 0 : worth * registersOf(*value);
    // An offset is free, so it always goes with its use.
    if (withoutOffset(value) != value) held = worth * 2 + costOfInstruction;
    if (held == 0) continue;
    network.addEdge(node, computed, held);
    const bool mayRepeat = canBeRepeated(value) && nodes.size() < kMostValues;
    network.addEdge(
        computed, FlowNetwork::sink,
        mayRepeat ? costOfRepeating(*cast<Instruction>(value)) : FlowNetwork::uncuttable);
    if (!mayRepeat) continue;
    for (Value* operand : cast<Instruction>(value)->operands()) need(computed, operand);
  }

  const std::vector<bool> withSource = network.minimumCut();
  SmallPtrSet<const Value*, 32> heldBefore;
  for (const Value* value : needed) heldBefore.insert(withoutOffset(value));
  RepeatedValues repeated;
  for (const auto& [value, node] : nodes) {
    if (withSource[node + 1]) repeated.instructions.push_back(cast<Instruction>(value));
    const bool isHeld = withSource[node] && !withSource[node + 1];
    if (!isLiveAnyway(*value))
      repeated.freedRegisters += (heldBefore.contains(value) - isHeld) * int(registersOf(*value));
  }
  sort(repeated.instructions, [&](const Instruction* a, const Instruction* b) {
    if (a->getParent() == b->getParent()) return b->comesBefore(a);
    return order.at(a->getParent()) > order.at(b->getParent());
  });
  return repeated;
}

Instruction* outsideInnerLoops(const Loop* loop, Instruction* place, const LoopInfo& loops,
                               const DominatorTree& dominators) {
  while (loops.getLoopFor(place->getParent()) != loop)
    place = dominators[place->getParent()]->getIDom()->getBlock()->getTerminator();
  return place;
}

}  // namespace reedcc
