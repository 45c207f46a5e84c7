// The clang flags that make code mean what it means to nvcc.
#pragma once

#include "model/Request.h"

namespace reedcc {

Words semanticFlags(Side side, const FloatingPoint& floatingPoint);
// For host code that was tried with GCC, which `hostFlags` were meant for. They go after these.
Words gccToleranceFlags(const Request& request, const Words& hostFlags);
// Gives one of plugin/Interface.h's options to the pass library.
Words passOption(const std::string& name, const std::string& value = "");

}  // namespace reedcc
