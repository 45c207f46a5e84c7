#pragma once

#include "model/Request.h"

namespace reedcc {

// Whether a command line for clang++ has anything to do with CUDA.
bool concernsCuda(const Words& arguments);
// Reads clang's flags, and those of nvcc's that mean nothing else to clang.
Request parseClangArguments(const Words& arguments);

}  // namespace reedcc
