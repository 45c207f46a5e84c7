// Gives device symbols the linkage and kind that nvcc gives them, so that nvlink accepts objects
// of both compilers and ptxas sees no function that nothing calls.
//
//   define void @helper()                 ->  define internal void @helper()   (without -rdc)
//   declare void @k() "reedcc-kernel"     ->  declare ptx_kernel void @k()
//   @v = internal … "reedcc-instantiated" ->  @v = externally_initialized …
//   @c = externally_initialized constant … "reedcc-const"  ->  @c = constant …
//   @dynamic = external addrspace(3) [0 x i8]  ->  … align 16
//
// Without -rdc no other file can name a device function. The host may read a const variable
// but not write it, so its value folds, as with nvcc. The rest only keeps more, or asks the launch
// for an alignment that it always has.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "Interface.h"
#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

llvm::cl::opt<bool> keepDeviceFunctions(plugin::option::keepDeviceFunctions,
                                        llvm::cl::desc("Emit device functions that nothing calls"));

// Tables of virtual functions name these, and the GPU has no C++ runtime to define them.
void defineAsTrap(llvm::Function* function, Changes& changes) {
  if (!function || !function->isDeclaration()) return;
  changes.record(*function, "defined as a trap");
  function->setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function->getContext(), "", function));
  builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  builder.CreateUnreachable();
}

// Without -rdc clang hides these from the host, and then takes them for constants.
void exposeInstantiatedVariables(llvm::Module& module, Changes& changes) {
  std::vector<llvm::GlobalValue*> exposed;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasInternalLinkage() ||
        variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED ||
        !variable.hasAttribute(fact::explicitlyInstantiated))
      continue;
    variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    variable.setExternallyInitialized(true);
    changes.record(variable, "within the host's reach");
    exposed.push_back(&variable);
  }
  llvm::appendToCompilerUsed(module, exposed);
}

// Under -rdc clang renames a static variable when it sees host code use it. What it has emitted
// until then keeps the old name.
void joinRenamedVariables(llvm::Module& module, Changes& changes) {
  std::vector<llvm::GlobalVariable*> stale;
  for (llvm::GlobalVariable& renamed : module.globals()) {
    const auto [oldName, unit] = renamed.getName().rsplit("__static__");
    llvm::GlobalVariable* old = unit.empty() ? nullptr : module.getNamedGlobal(oldName);
    if (!old || old->getType() != renamed.getType()) continue;
    old->replaceAllUsesWith(&renamed);
    stale.push_back(old);
    changes.record(renamed, "takes the uses of its old name");
  }
  for (llvm::GlobalVariable* old : stale) old->eraseFromParent();
}

}  // namespace

// clang lists here what only the host refers to, and thereby declares kernels as plain functions.
void dropHostReferences(llvm::Module& module, Changes& changes) {
  llvm::GlobalVariable* list = module.getNamedGlobal("__clang_gpu_used_external");
  if (!list) return;
  changes.record(*list, "dropped");
  llvm::removeFromUsedLists(module, [&](llvm::Constant* used) { return used == list; });
  list->removeDeadConstantUsers();
  list->eraseFromParent();
}

void setDeviceLinkage(llvm::Module& module, Changes& changes) {
  if (!fact::holds(module, fact::relocatable)) exposeInstantiatedVariables(module, changes);
  if (fact::holds(module, fact::relocatable)) joinRenamedVariables(module, changes);
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasAttribute(fact::constant) || !variable.isExternallyInitialized()) continue;
    variable.setExternallyInitialized(false);
    changes.record(variable, "keeps its initial value");
  }
  defineAsTrap(module.getFunction("__cxa_pure_virtual"), changes);
  defineAsTrap(module.getFunction("__cxa_deleted_virtual"), changes);

  // Programs read dynamic shared memory as wider types than they declare, as nvcc's alignment
  // allows.
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() &&
        variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED &&
        module.getDataLayout().getTypeAllocSize(variable.getValueType()).isZero()) {
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), llvm::Align(16)));
      changes.record(variable, "aligned");
    }
  }

  const bool wholeProgram = !fact::holds(module, fact::relocatable) && !keepDeviceFunctions;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) {
      if (!function.hasFnAttribute(fact::kernel)) continue;
      function.setCallingConv(llvm::CallingConv::PTX_Kernel);
      changes.record(function, "declared as a kernel");
    } else if (wholeProgram && !isKernel(function) && !function.hasLocalLinkage()) {
      changes.record(function, "internalized");
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
      function.setComdat(nullptr);
    }
  }
}

}  // namespace reedcc
