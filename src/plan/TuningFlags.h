#pragma once

#include <string>
#include <vector>

namespace reedcc {

/// Clang flags that make kernels faster and leave their results alone, for the optimised device
/// pass only.
std::vector<std::string> tuningFlags();

}  // namespace reedcc
