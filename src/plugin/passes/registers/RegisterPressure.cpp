#include "passes/registers/RegisterPressure.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SparseBitVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace reedcc {
namespace {

constexpr unsigned kRegistersPerMultiprocessor = 65536;
constexpr unsigned kMostRegistersPerThread = 255;

unsigned registersOfType(Type* type, const DataLayout& layout) {
  // The parts of a call's result count once they are taken out.
  if (!type->isSized() || type->isIntegerTy(1) || type->isStructTy()) return 0;
  return divideCeil(layout.getTypeStoreSize(type), 4);
}

bool isLaunchGeometry(const Value& value) {
  const auto* call = dyn_cast<IntrinsicInst>(&value);
  return call != nullptr &&
         is_contained<Intrinsic::ID>(
             {Intrinsic::nvvm_read_ptx_sreg_ntid_x, Intrinsic::nvvm_read_ptx_sreg_ntid_y,
              Intrinsic::nvvm_read_ptx_sreg_ntid_z, Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
              Intrinsic::nvvm_read_ptx_sreg_nctaid_y, Intrinsic::nvvm_read_ptx_sreg_nctaid_z},
             call->getIntrinsicID());
}

// The values that hold registers at one point, as a block is walked from its end.
class LiveSet {
 public:
  using Numbers = DenseMap<const Value*, unsigned>;

  LiveSet(const Numbers& numbers, ArrayRef<unsigned> weights)
      : numbers_(numbers), weights_(weights) {}

  void add(const SparseBitVector<>& others) {
    for (const unsigned number : others) addNumber(number);
  }

  void add(const Value* value) {
    const auto found = numbers_.find(withoutOffset(value));
    if (found != numbers_.end()) addNumber(found->second);
  }

  void remove(const Value* value) {
    const auto found = numbers_.find(value);
    if (found == numbers_.end() || !values.test(found->second)) return;
    values.reset(found->second);
    registers_ -= weights_[found->second];
  }

  SparseBitVector<> values;
  unsigned peak = 0;

 private:
  void addNumber(unsigned number) {
    if (!values.test_and_set(number)) return;
    registers_ += weights_[number];
    peak = std::max(peak, registers_);
  }

  const Numbers& numbers_;
  ArrayRef<unsigned> weights_;
  unsigned registers_ = 0;
};

}  // namespace

unsigned registersOf(const Value& value) {
  if (const auto* argument = dyn_cast<Argument>(&value)) {
    const Function& function = *argument->getParent();
    return isKernel(function) ? 0 : registersOfType(value.getType(), function.getDataLayout());
  }
  const auto* instruction = dyn_cast<Instruction>(&value);
  if (instruction == nullptr || isa<AllocaInst>(value) || isParameterField(&value) ||
      isLaunchGeometry(value))
    return 0;
  if (value.getType()->isPointerTy() &&
      is_contained({Space::Shared, Space::Local, Space::Constant}, spaceOf(&value)))
    return 1;
  return registersOfType(value.getType(), instruction->getDataLayout());
}

const Value* withoutOffset(const Value* value) {
  for (;;) {
    const auto* address = dyn_cast<GetElementPtrInst>(value);
    if (address == nullptr || !address->hasAllConstantIndices()) return value;
    value = address->getPointerOperand();
  }
}

unsigned registerBudget(const Function& function) {
  SmallVector<StringRef, 3> sides;
  function.getFnAttribute("nvvm.maxntid").getValueAsString().split(sides, ',', -1, false);
  uint64_t threads = std::max<uint64_t>(function.getFnAttributeAsParsedInteger("nvvm.minctasm"), 1);
  for (const StringRef side : sides)
    if (unsigned length = 0; !side.getAsInteger(10, length) && length != 0) threads *= length;
  return std::min<uint64_t>(
      {kRegistersPerMultiprocessor / threads, kMostRegistersPerThread,
       function.getFnAttributeAsParsedInteger("nvvm.maxnreg", kMostRegistersPerThread)});
}

RegisterPressure::RegisterPressure(const Function& function, bool withLateLoads) {
  LiveSet::Numbers numbers;
  std::vector<unsigned> weights;
  const auto enrol = [&](const Value& value) {
    const unsigned weight = registersOf(value);
    const auto* load = dyn_cast<LoadInst>(&value);
    if (weight == 0 || (withLateLoads && load != nullptr && load->hasOneUse() &&
                        !load->isUsedOutsideOfBlock(load->getParent())))
      return;
    numbers[&value] = weights.size();
    weights.push_back(weight);
  };
  for_each(function.args(), enrol);
  for_each(instructions(function), enrol);

  DenseMap<const BasicBlock*, SparseBitVector<>> liveIn;
  const SmallVector<const BasicBlock*> blocks(post_order(&function));
  DenseSet<const BasicBlock*> stale(blocks.begin(), blocks.end());
  for (bool changed = true; std::exchange(changed, false);) {
    for (const BasicBlock* block : blocks) {
      if (!stale.erase(block)) continue;
      LiveSet live(numbers, weights);
      for (const BasicBlock* next : successors(block)) {
        live.add(liveIn[next]);
        for (const PHINode& phi : next->phis()) live.add(phi.getIncomingValueForBlock(block));
      }
      for (const Instruction& instruction : reverse(*block)) {
        live.remove(&instruction);
        if (isa<PHINode>(instruction)) continue;
        for (const Value* operand : instruction.operands()) live.add(operand);
      }
      peaks_[block] = live.peak;
      if (!(liveIn[block] |= live.values)) continue;
      stale.insert_range(predecessors(block));
      changed = true;
    }
  }
}

unsigned RegisterPressure::peak() const {
  return peaks_.empty() ? 0 : *max_element(make_second_range(peaks_));
}

unsigned RegisterPressure::peakIn(const Loop& loop) const {
  unsigned peak = 0;
  for (const BasicBlock* block : loop.blocks()) peak = std::max(peak, peaks_.lookup(block));
  return peak;
}

}  // namespace reedcc
