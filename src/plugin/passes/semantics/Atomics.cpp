// atomicCAS and its kin are relaxed and have device scope; clang makes them sequentially
// consistent across the system, which costs a fence each.
//
//   atomicrmw add ptr %p, i32 1 seq_cst
//     ->  atomicrmw add ptr %p, i32 1 syncscope("device") seq_cst, !reedcc.relaxed   (first)
//     ->  atomicrmw add ptr %p, i32 1 syncscope("device") monotonic                  (last)
//
// That is all that CUDA promises for these functions. They keep their ordering until the optimiser
// is done, because locks built from them count on accesses not moving past them.
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Regex.h>

#include "passes/Utilities.h"

namespace reedcc {

void scopeAtomics(llvm::Module& module, Changes& changes) {
  // The toolkit's atomics all end in functions such as __iAtomicCAS and __fAtomicAdd_block.
  const llvm::Regex primitive("^_ZL[0-9]+__[a-z]+Atomic[A-Z]");
  llvm::LLVMContext& context = module.getContext();
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    if (!name.contains("Atomic") || !primitive.match(name)) continue;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (!llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) continue;
      changes.record(instruction, "to be relaxed");
      instruction.setMetadata(relaxedMark, llvm::MDNode::get(context, {}));
      if (!name.contains("_system") && !name.contains("_block"))
        llvm::setAtomicSyncScopeID(&instruction, context.getOrInsertSyncScopeID("device"));
    }
  }
}

void relaxAtomics(llvm::Module& module, Changes& changes) {
  for (auto* exchange : instructionsOf<llvm::AtomicCmpXchgInst>(module)) {
    if (!exchange->hasMetadata(relaxedMark)) continue;
    changes.record(*exchange, "relaxed");
    exchange->setSuccessOrdering(llvm::AtomicOrdering::Monotonic);
    exchange->setFailureOrdering(llvm::AtomicOrdering::Monotonic);
  }
  for (auto* update : instructionsOf<llvm::AtomicRMWInst>(module)) {
    if (!update->hasMetadata(relaxedMark)) continue;
    changes.record(*update, "relaxed");
    update->setOrdering(llvm::AtomicOrdering::Monotonic);
  }
}

}  // namespace reedcc
