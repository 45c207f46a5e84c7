#pragma once

#include "passes/Utilities.h"

namespace reedcc {

// The low 32 bits of `value`, in a form that LLVM cannot rewrite. It costs nothing, since ptxas
// removes the move.
inline llvm::Value* hideLowWord(llvm::IRBuilder<>& builder, llvm::Value* value) {
  llvm::Type* word = builder.getInt32Ty();
  return callPureAsm(builder, word, "mov.b32 $0, $1;", "=r,r", builder.CreateTrunc(value, word));
}

}  // namespace reedcc
