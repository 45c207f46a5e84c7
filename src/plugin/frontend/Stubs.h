// Stand-ins for code that a pass refers to but cannot compile. Running one stops the program with
// a message, where nvcc's program would go on without the call.
#pragma once

#include "frontend/Rule.h"

namespace reedcc {

/// Gives a function of the other side a body for this side, private to the file.
void defineStub(const Compilation& compilation, const clang::FunctionDecl& function);

/// Emits a function of the other side as it is written, private to the file.
void emitPrivately(const Compilation& compilation, const clang::FunctionDecl& definition);

/// Makes a `throw` in device code stop the kernel.
void stubThrow(const Compilation& compilation, const clang::CXXThrowExpr& expression);

/// Sends a call to one of the overlay's helpers, which has the callee's type.
void redirectCall(const Compilation& compilation, clang::CallExpr& call, llvm::StringRef helper);

}  // namespace reedcc
