#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

namespace reedcc {

// The low 32 bits of `value`, in a form that LLVM cannot rewrite. It costs nothing, since ptxas
// removes the move.
inline llvm::Value* hideLowWord(llvm::IRBuilder<>& builder, llvm::Value* value) {
  llvm::Type* word = builder.getInt32Ty();
  auto* move = llvm::InlineAsm::get(llvm::FunctionType::get(word, {word}, false), "mov.b32 $0, $1;",
                                    "=r,r", /*hasSideEffects=*/false);
  llvm::CallInst* copy = builder.CreateCall(move, {builder.CreateTrunc(value, word)});
  copy->setDoesNotAccessMemory();
  copy->setDoesNotThrow();
  copy->addFnAttr(llvm::Attribute::WillReturn);
  return copy;
}

}  // namespace reedcc
