// Gives device symbols the linkage and kind that nvcc gives them, so that nvlink accepts objects
// of both compilers and ptxas sees no function that nothing calls.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "SourceFacts.h"
#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

llvm::cl::opt<bool> keepDeviceFunctions("reedcc-keep-device-functions",
                                        llvm::cl::desc("Emit device functions that nothing calls"));

// Tables of virtual functions name these, and the GPU has no C++ runtime to define them.
void defineAsTrap(llvm::Function* function) {
  if (!function || !function->isDeclaration()) return;
  function->setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function->getContext(), "", function));
  builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  builder.CreateUnreachable();
}

// Without -rdc clang hides these from the host, and then takes them for constants.
void exposeInstantiatedVariables(llvm::Module& module) {
  std::vector<llvm::GlobalValue*> exposed;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.hasInternalLinkage() ||
        variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED ||
        !SourceFacts::current->isExplicitlyInstantiated(variable.getName()))
      continue;
    variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    variable.setExternallyInitialized(true);
    exposed.push_back(&variable);
  }
  llvm::appendToCompilerUsed(module, exposed);
}

}  // namespace

// clang lists here what only the host refers to, and thereby declares kernels as plain functions.
void dropHostReferences(llvm::Module& module) {
  llvm::GlobalVariable* list = module.getNamedGlobal("__clang_gpu_used_external");
  if (!list) return;
  llvm::removeFromUsedLists(module, [&](llvm::Constant* used) { return used == list; });
  list->removeDeadConstantUsers();
  list->eraseFromParent();
}

void settleLinkage(llvm::Module& module) {
  if (!SourceFacts::current->isRelocatable()) exposeInstantiatedVariables(module);
  defineAsTrap(module.getFunction("__cxa_pure_virtual"));
  defineAsTrap(module.getFunction("__cxa_deleted_virtual"));

  // Programs read dynamic shared memory as wider types than they declare, as nvcc's alignment
  // allows.
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration() &&
        variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED &&
        module.getDataLayout().getTypeAllocSize(variable.getValueType()).isZero())
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), llvm::Align(16)));
  }

  const bool wholeProgram = !SourceFacts::current->isRelocatable() && !keepDeviceFunctions;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) {
      if (!SourceFacts::current->kernelIdentifier(function.getName()).empty())
        function.setCallingConv(llvm::CallingConv::PTX_Kernel);
    } else if (wholeProgram && !isKernel(function)) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
      function.setComdat(nullptr);
    }
  }
}

}  // namespace reedcc
