// A local array lives in registers only if every index is a constant. Unrolling the loops that
// index it is worth far more code than LLVM's thresholds allow.
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/tuning/Facts.h"
#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

constexpr uint64_t kLargestArrayBytes = 400;
constexpr uint64_t kLargestUnrolledSize = 6000;
constexpr uint64_t kAssumedInnerTrips = 8;

bool isSmallLocalArray(const Value* object) {
  const auto* array = dyn_cast<AllocaInst>(object);
  if (array == nullptr) return false;
  const std::optional<TypeSize> size = array->getAllocationSize(array->getDataLayout());
  return size && *size <= kLargestArrayBytes;
}

// Whether unrolling `loop`, with the loops around and inside it, makes `value` a constant. Sets
// `usesCounter` if that takes a counter of `loop` itself.
bool becomesConstant(Value* value, const Loop& loop, ScalarEvolution& evolution, bool& usesCounter,
                     unsigned depth = 0) {
  if (isa<Constant, AllocaInst>(value)) return true;
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || depth == 6) return false;
  if (isa<PHINode>(instruction)) {
    if (!evolution.isSCEVable(value->getType())) return false;
    const SCEV* counter = evolution.getSCEV(value);
    // An inner counter's range often depends on the outer one.
    usesCounter |= loop.contains(instruction);
    return !SCEVExprContains(counter, [](const SCEV* part) {
      return isa<SCEVUnknown>(part) && !isa<AllocaInst>(cast<SCEVUnknown>(part)->getValue());
    });
  }
  // A load qualifies only from a constant table, since its address must qualify too.
  if (auto* load = dyn_cast<LoadInst>(instruction)) {
    const auto* table = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
    if (table == nullptr || !table->isConstant() || !table->hasDefinitiveInitializer())
      return false;
  } else if (isa<CallBase>(instruction)) {
    return false;
  }
  return all_of(instruction->operands(), [&](Value* operand) {
    return becomesConstant(operand, loop, evolution, usesCounter, depth + 1);
  });
}

bool indexesLocalArray(const Loop& loop, ScalarEvolution& evolution) {
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      Value* address = getLoadStorePointerOperand(&instruction);
      bool usesCounter = false;
      if (address != nullptr && isSmallLocalArray(getUnderlyingObject(address)) &&
          becomesConstant(address, loop, evolution, usesCounter) && usesCounter)
        return true;
    }
  }
  return false;
}

// Inner loops whose bounds follow the outer counter will be unrolled next. Any other has had its
// turn and stays a loop, which makes the attempt pointless.
std::optional<uint64_t> iterationSize(const Loop& loop, ScalarEvolution& evolution) {
  uint64_t size = sizeOf(loop.getBlocks());
  for (const Loop* inner : loop) {
    const SCEV* repeats = evolution.getBackedgeTakenCount(inner);
    const std::optional<uint64_t> innerSize = iterationSize(*inner, evolution);
    if (!innerSize || isa<SCEVCouldNotCompute, SCEVConstant>(repeats) ||
        SCEVExprContains(repeats, [](const SCEV* part) { return isa<SCEVUnknown>(part); }))
      return std::nullopt;
    size += *innerSize * kAssumedInnerTrips;
  }
  return size;
}

}  // namespace

void unrollOverLocalArrays(Loop& loop, ScalarEvolution& evolution) {
  if (hasUnrollTransformation(&loop) != TM_Unspecified) return;
  const unsigned trips = evolution.getSmallConstantTripCount(&loop);
  if (trips == 0 || !indexesLocalArray(loop, evolution)) return;
  const std::optional<uint64_t> size = iterationSize(loop, evolution);
  if (!size || *size * trips > kLargestUnrolledSize) return;
  LLVMContext& context = loop.getHeader()->getContext();
  MDNode* full = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {}, {full}));
}

}  // namespace reedcc::tuning
