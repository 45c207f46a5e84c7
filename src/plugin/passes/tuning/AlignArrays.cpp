// Shared and local arrays get the alignment of the widest access. That lets neighbouring accesses
// merge, and keeps a cast to float4 safe wherever the array is placed.
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

constexpr uint64_t kWidestAccess = 16;

// An array of no size is the launch's dynamic shared memory.
Align widestAccessTo(Type* type, const DataLayout& layout) {
  if (!type->isAggregateType() || !type->isSized()) return {};
  const uint64_t bytes = layout.getTypeAllocSize(type);
  return Align(bytes == 0 ? kWidestAccess : std::min(kWidestAccess, bit_floor(bytes)));
}

}  // namespace

void alignArrays(Module& module) {
  const DataLayout& layout = module.getDataLayout();
  for (GlobalVariable& variable : module.globals()) {
    // Another file may define this one, with the alignment of its type.
    const bool isImported = variable.isDeclaration() && variable.getValueType()->isSized() &&
                            layout.getTypeAllocSize(variable.getValueType()) != 0;
    if (variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED && !isImported)
      variable.setAlignment(std::max(variable.getPointerAlignment(layout),
                                     widestAccessTo(variable.getValueType(), layout)));
  }
  for (Function& function : module) {
    if (function.empty()) continue;
    for (Instruction& instruction : function.getEntryBlock()) {
      auto* local = dyn_cast<AllocaInst>(&instruction);
      if (local != nullptr && local->getAllocatedType()->isArrayTy())
        local->setAlignment(
            std::max(local->getAlign(), widestAccessTo(local->getAllocatedType(), layout)));
    }
  }
}

}  // namespace reedcc::tuning
