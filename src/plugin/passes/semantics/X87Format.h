// Converts between double and the bits of an x87 extended number, which are held in an i128.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace reedcc {

// Exact.
llvm::Value* encodeX87(llvm::IRBuilder<>& builder, llvm::Value* number);
// Rounds to nearest.
llvm::Value* decodeX87(llvm::IRBuilder<>& builder, llvm::Value* bits);

}  // namespace reedcc
