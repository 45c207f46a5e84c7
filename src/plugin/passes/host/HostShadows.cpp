// Host code that reads a device variable reads its shadow. With nvcc that holds the initial value
// of a const variable, which __host__ __device__ code counts on, and else zeros. clang leaves it
// undefined.
//
//   @g = global float undef, !reedcc.value !{float 9.5}  ->  @g = global float 9.5
//
// Any value refines undef.
#include <llvm/IR/Constants.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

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

void initializeShadows(llvm::Module& module, Changes& changes) {
  std::vector<llvm::GlobalVariable*> shadows;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasInitializer() && llvm::isa<llvm::UndefValue>(variable.getInitializer()))
      shadows.push_back(&variable);
  }
  for (llvm::GlobalVariable* shadow : shadows) {
    const llvm::MDNode* known = shadow->getMetadata(fact::initialValue);
    auto* value = known ? llvm::mdconst::extract<llvm::Constant>(known->getOperand(0)) : nullptr;
    shadow->setMetadata(fact::initialValue, nullptr);
    if (!value || !isSelfContained(*value))
      value = llvm::Constant::getNullValue(shadow->getValueType());
    shadow->replaceInitializer(value);
    changes.record(*shadow, "initialized");
  }
}

}  // namespace reedcc
