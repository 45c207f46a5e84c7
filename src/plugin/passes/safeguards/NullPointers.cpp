// Old code passes "no object" as a reference made from a null pointer, and stops a kernel by a
// store through one. nvcc keeps both; LLVM folds the test, and drops the path to the store.
//
//   keep-null-tests     ptr nonnull dereferenceable(4) %r  ->  ptr dereferenceable_or_null(4) %r
//   trap-null-accesses  store i32 0, ptr null              ->  call @llvm.trap()     (device)
//                                                          ->  store volatile …      (host)
//
// The first only withdraws a promise, and the second gives undefined behaviour a meaning.
#include <llvm/IR/IRBuilder.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// `signature` is a function or a call.
template <class Signature>
void allowNull(Signature& signature, Changes& changes) {
  llvm::LLVMContext& context = signature.getContext();
  llvm::AttributeList list = signature.getAttributes();
  if (!list.hasAttrSomewhere(llvm::Attribute::NonNull)) return;
  for (const unsigned index : list.indexes()) {
    const uint64_t bytes = list.getAttributes(index).getDereferenceableBytes();
    list = list.removeAttributeAtIndex(context, index, llvm::Attribute::NonNull)
               .removeAttributeAtIndex(context, index, llvm::Attribute::Dereferenceable);
    if (bytes != 0)
      list = list.addAttributeAtIndex(
          context, index, llvm::Attribute::getWithDereferenceableOrNullBytes(context, bytes));
  }
  signature.setAttributes(list);
  changes.record(signature, "references may be null");
}

bool accessesNull(llvm::Instruction& instruction) {
  const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction);
  if (!address || instruction.isVolatile() || address->getType()->getPointerAddressSpace() != 0 ||
      (llvm::isa<llvm::LoadInst>(instruction) && instruction.use_empty()))
    return false;
  return llvm::isa<llvm::ConstantPointerNull>(address->stripInBoundsConstantOffsets());
}

}  // namespace

void keepNullTests(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (!function.isIntrinsic()) allowNull(function, changes);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) allowNull(*call, changes);
      if (!instruction.hasMetadata(llvm::LLVMContext::MD_nonnull)) continue;
      instruction.setMetadata(llvm::LLVMContext::MD_nonnull, nullptr);
      changes.record(instruction, "a reference may be null");
    }
  }
}

void trapNullAccesses(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  for (llvm::Instruction& access : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!accessesNull(access)) continue;
    changes.record(access, "stops the program");
    if (function.getParent()->getTargetTriple().isNVPTX()) {
      llvm::IRBuilder<>(&access).CreateIntrinsic(llvm::Intrinsic::trap, {});
      if (!access.use_empty())
        access.replaceAllUsesWith(llvm::Constant::getNullValue(access.getType()));
      access.eraseFromParent();
    } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&access)) {
      load->setVolatile(true);
    } else {
      llvm::cast<llvm::StoreInst>(access).setVolatile(true);
    }
  }
}

}  // namespace reedcc
