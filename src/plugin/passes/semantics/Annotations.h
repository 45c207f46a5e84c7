// The overlay spells the attributes that clang lacks as annotations named "reedcc.NAME".
#pragma once

#include <llvm/IR/Module.h>

namespace reedcc {

struct Annotation {
  llvm::GlobalValue* target;
  std::string name;
  std::vector<uint64_t> arguments;
};

// Removes them from the module, where they would keep their targets alive.
std::vector<Annotation> takeAnnotations(llvm::Module& module);

// Those that the module defines, which have an annotation, and those that it only declares.
std::vector<llvm::GlobalVariable*> managedVariables(llvm::Module& module,
                                                    const std::vector<Annotation>& annotations);

}  // namespace reedcc
