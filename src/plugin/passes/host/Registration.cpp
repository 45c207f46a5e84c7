// Mends the code with which clang announces a file's device code to the CUDA runtime.
//
//   unique-module-id  "__nv_1f", @__fatbinwrap__nv_1f  ->  "__nv_1f_ID", @__fatbinwrap__nv_1f_ID
//   register-first    @llvm.global_ctors = [@user, @__cuda_module_ctor]  ->  [@__cuda_…, @user]
//
// nvlink reads the id from the object, so it may be any name. Registration depends on no
// constructor of the program's.
#include <llvm/IR/Constants.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {

// clang derives the id of relocatable device code from the source's name alone, so one source
// built twice, or two of one name, would clash when linked.
void makeModuleIdUnique(llvm::Module& module, Changes& changes) {
  const llvm::StringRef unit = fact::lookUp(module, fact::unitId).value_or("");
  const auto holder = llvm::find_if(module.globals(), [](const llvm::GlobalVariable& variable) {
    return variable.getSection() == "__nv_module_id";
  });
  if (holder == module.global_end() || unit.empty()) return;
  const std::string oldId =
      llvm::cast<llvm::ConstantDataArray>(holder->getInitializer())->getAsCString().str();
  const std::string newId = oldId + "_" + unit.str();
  changes.record(*holder, "is now " + newId);
  holder->replaceInitializer(llvm::ConstantDataArray::getString(module.getContext(), newId));
  for (const char* prefix : {"__fatbinwrap", "__cudaRegisterLinkedBinary"}) {
    if (llvm::GlobalValue* symbol = module.getNamedValue(prefix + oldId))
      symbol->setName(prefix + newId);
  }
}

// With nvcc, the constructor of a global object can launch the kernels of its own file. clang
// registers them only after those constructors have run.
void registerFirst(llvm::Module& module, Changes& changes) {
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  const llvm::Function* registration = module.getFunction("__cuda_module_ctor");
  auto* old = list ? llvm::dyn_cast<llvm::ConstantArray>(list->getInitializer()) : nullptr;
  if (!old || !registration) return;
  std::vector<llvm::Constant*> entries;
  for (llvm::Value* operand : old->operands()) {
    auto* entry = llvm::cast<llvm::Constant>(operand);
    entries.insert(entry->getOperand(1) == registration ? entries.begin() : entries.end(), entry);
  }
  changes.record(*registration, "runs first");
  list->setInitializer(llvm::ConstantArray::get(old->getType(), entries));
}

}  // namespace reedcc
