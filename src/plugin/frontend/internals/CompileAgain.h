// Starts the compilation anew from inside it.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

namespace reedcc::internals {

/// Drops the outputs of `compiler`, runs its command again, and ends the process with the result.
[[noreturn]] void compileAgain(clang::CompilerInstance& compiler);

/// Drops the outputs and ends the process.
[[noreturn]] void abandon(clang::CompilerInstance& compiler, int exitCode);

}  // namespace reedcc::internals
