// The clang flags that make code mean what it means to nvcc.
#pragma once

#include <string>
#include <vector>

#include "model/Pass.h"

namespace reedcc {

std::vector<std::string> semanticFlags(Side side, const FloatingPoint& floatingPoint);

}  // namespace reedcc
