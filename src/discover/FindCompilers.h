#pragma once

#include "model/Toolchain.h"

namespace reedcc {

// The real clang++ 22: REEDCC_CLANG, the one that the plugin was built for, or one on PATH.
// Where the wheel and the archive have their own.
std::string bundledClang();
std::string findClang();
std::string clangResourceFolder(const std::string& clang);
// One of LLVM's other programs, preferably from beside that clang. Empty if there is none.
std::string findLlvmTool(const std::string& clang, const std::string& name);
// `chosen` is the value of -ccbin: a program, its folder, or nothing.
HostCompiler findHostCompiler(const std::string& chosen, const std::string& clang);

}  // namespace reedcc
