#pragma once

#include "passes/Utilities.h"

namespace reedcc {

// The low 32 bits of `value`, in a form that LLVM cannot rewrite. It costs nothing, since ptxas
// removes the move.
inline llvm::Value* hideLowWord(llvm::IRBuilder<>& builder, llvm::Value* value) {
  llvm::Type* word = builder.getInt32Ty();
  return callPureAsm(builder, word, "mov.b32 $0, $1;", "=r,r", builder.CreateTrunc(value, word));
}

// The same for a word, in a form that equals only those of the same `tag`.
inline llvm::Value* hideApart(llvm::IRBuilder<>& builder, llvm::Value* word, unsigned tag) {
  return callPureAsm(builder, word->getType(), "mov.b32 $0, $1;", "=r,r,n",
                     {word, builder.getInt32(tag)});
}

// The same, in a form that ptxas takes for another value until it has merged what is equal.
inline llvm::Value* hideFromPtxas(llvm::IRBuilder<>& builder, llvm::Value* word) {
  return callPureAsm(builder, word->getType(), "prmt.b32 $0, $1, 0, 0x3210;", "=r,r", word);
}

inline llvm::Value* hidePredicate(llvm::IRBuilder<>& builder, llvm::Value* predicate) {
  return callPureAsm(builder, predicate->getType(), "mov.pred $0, $1;", "=b,b", predicate);
}

}  // namespace reedcc
