// Makes CUDA source readable for a plain C++ compiler, without changing any type in it.
#pragma once

#include "support/Text.h"

namespace reedcc::abi {

// Has the compiler preprocess the source, then empties its kernels and device functions and takes
// the configurations out of its launches. Throws Error.
std::string hostOnlySource(const Words& compiler, const std::string& source);

}  // namespace reedcc::abi
