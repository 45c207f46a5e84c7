// Lets a variable pass for a mere declaration, so that clang looks for no constructor. It gets a
// storage class that no CUDA program spells, and that a template's instances inherit.
#pragma once

#include <clang/AST/Decl.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

/// Call before clang looks for the initializer. `storage` decides the variable's linkage.
inline void withholdDefinition(clang::VarDecl& variable, clang::StorageClass storage) {
  // Clang keeps the linkage that it first computes.
  variable.setStorageClass(storage);
  variable.getLinkageInternal();
  variable.setStorageClass(clang::SC_PrivateExtern);
  require(variable.hasExternalStorage(), "a __private_extern__ variable is only declared");
}

inline bool isDefinitionWithheld(const clang::VarDecl& variable) {
  return variable.getStorageClass() == clang::SC_PrivateExtern;
}

inline void restoreDefinition(clang::VarDecl& variable, clang::StorageClass storage) {
  variable.setStorageClass(storage);
  variable.invalidateCachedLinkage();
}

}  // namespace reedcc::internals
