// Programs cast plain shared and local arrays to float4, which works with nvcc by the luck of its
// layout. So arrays get the alignment of the widest access, wherever they are placed.
//
//   @tile = addrspace(3) global [64 x float], align 4  ->  …, align 16
//
// A greater alignment changes no access. But it costs padding, and shared memory has a limit: a
// variable is left alone if the padding could make a kernel that uses it fail to build or launch.
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr uint64_t kWidestAccess = 16;
constexpr uint64_t kStaticSharedLimit = 48 * 1024;

uint64_t bytesOfType(Type* type, const DataLayout& layout) {
  return type->isSized() ? layout.getTypeAllocSize(type).getFixedValue() : 0;
}

Align widestAccessTo(Type* type, const DataLayout& layout) {
  const uint64_t bytes = bytesOfType(type, layout);
  if (!type->isAggregateType() || bytes == 0) return {};
  return Align(std::min(kWidestAccess, bit_floor(bytes)));
}

// The shared memory of one kernel, in whatever order ptxas lays it out.
struct Footprint {
  uint64_t mostBytes = 0;
  unsigned unevenVariables = 0;
  // Whether the launch, or code that is not known here, adds to it.
  bool isOpen = false;

  void add(const GlobalVariable& variable) {
    const uint64_t bytes = bytesOfType(variable.getValueType(), variable.getDataLayout());
    mostBytes += bytes + std::max(kWidestAccess, variable.getAlign().valueOrOne().value()) - 1;
    unevenVariables += bytes % kWidestAccess != 0;
    isOpen |= variable.isDeclaration();
  }

  // Limits are multiples of 16, as is the start of dynamic memory, so one gap is there anyway.
  bool hasRoomForPadding() const {
    return unevenVariables <= 1 || (!isOpen && mostBytes <= kStaticSharedLimit);
  }
};

// The kernels that can reach `value`. Null stands for those of other files, or for any kernel.
SetVector<const Function*> kernelsUsing(const GlobalValue& value) {
  SetVector<const Function*> kernels;
  SetVector<const Value*> reached;
  reached.insert(&value);
  for (size_t next = 0; next < reached.size(); ++next) {
    const auto* function = dyn_cast<Function>(reached[next]);
    if (function != nullptr && isKernel(*function)) {
      kernels.insert(function);
      continue;
    }
    if (function != nullptr && !function->isDeclaration() &&
        (function->hasAddressTaken() || !function->isDiscardableIfUnused()))
      kernels.insert(nullptr);
    for (const User* user : reached[next]->users()) {
      const auto* instruction = dyn_cast<Instruction>(user);
      reached.insert(instruction != nullptr ? instruction->getFunction() : user);
    }
  }
  return kernels;
}

// Another file's function may have shared variables. The GPU's own have C names.
bool isExternalCode(const Function& function) {
  return function.isDeclaration() && !isKernel(function) && !function.isIntrinsic() &&
         !function.getName().starts_with("__") &&
         !is_contained<std::initializer_list<StringRef>>({"vprintf", "malloc", "free"},
                                                         function.getName());
}

void alignSharedArrays(Module& module, Changes& changes) {
  std::vector<std::pair<GlobalVariable*, SetVector<const Function*>>> variables;
  DenseMap<const Function*, Footprint> footprints;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED) continue;
    variables.emplace_back(&variable, kernelsUsing(variable));
    for (const Function* kernel : variables.back().second) footprints[kernel].add(variable);
  }
  if (variables.empty()) return;
  for (const Function& function : module)
    if (isExternalCode(function))
      for (const Function* kernel : kernelsUsing(function)) footprints.erase(kernel);
  footprints.erase(nullptr);

  const auto hasRoom = [&](const Function* kernel) {
    const auto known = footprints.find(kernel);
    return known != footprints.end() && known->second.hasRoomForPadding();
  };
  for (const auto& [variable, kernels] : variables) {
    const Align wanted = widestAccessTo(variable->getValueType(), module.getDataLayout());
    if (variable->isDeclaration() || variable->getAlign().valueOrOne() >= wanted ||
        !all_of(kernels, hasRoom))
      continue;
    variable->setAlignment(wanted);
    changes.record(*variable, "aligned to " + Twine(wanted.value()));
  }
}

}  // namespace

void alignArrays(Module& module, Changes& changes) {
  alignSharedArrays(module, changes);
  for (Function& function : module) {
    if (function.empty()) continue;
    for (Instruction& instruction : function.getEntryBlock()) {
      auto* local = dyn_cast<AllocaInst>(&instruction);
      if (local == nullptr || !local->getAllocatedType()->isArrayTy()) continue;
      const Align wanted = widestAccessTo(local->getAllocatedType(), module.getDataLayout());
      if (local->getAlign() >= wanted) continue;
      local->setAlignment(wanted);
      changes.record(*local, "aligned to " + Twine(wanted.value()));
    }
  }
}

}  // namespace reedcc
