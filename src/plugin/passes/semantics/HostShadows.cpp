// Host code that reads a device variable reads a stand-in. With nvcc that holds the initial value
// of a const variable, which __host__ __device__ code counts on, and else zeros. clang leaves it
// undefined.
#include <llvm/IR/Constants.h>

#include "SourceFacts.h"
#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

// The host cannot link to the device's functions.
bool isSelfContained(const llvm::Constant& value) {
  if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(&value))
    return !global->isDeclaration();
  return llvm::all_of(value.operands(), [](const llvm::Value* part) {
    return isSelfContained(*llvm::cast<llvm::Constant>(part));
  });
}

}  // namespace

void fillShadows(llvm::Module& module) {
  std::vector<llvm::GlobalVariable*> shadows;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasInitializer() && llvm::isa<llvm::UndefValue>(variable.getInitializer()))
      shadows.push_back(&variable);
  }
  for (llvm::GlobalVariable* shadow : shadows) {
    llvm::Constant* value = SourceFacts::current->constantValue(shadow->getName());
    if (!value || !isSelfContained(*value))
      value = llvm::Constant::getNullValue(shadow->getValueType());
    shadow->replaceInitializer(value);
  }
}

}  // namespace reedcc
