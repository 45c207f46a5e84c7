#pragma once

#include "model/Request.h"

namespace reedcc {

// Reads a command line as nvcc does. Options files must be expanded first.
Request parseNvccArguments(const Words& arguments);

}  // namespace reedcc
