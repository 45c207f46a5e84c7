// What ptxas gave each function of a cubin.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace reedcc {

struct FunctionResources {
  bool isKernel = false;
  unsigned registers = 0;
  unsigned frameBytes = 0;  // Local arrays and spills.
};

// By symbol. Without -rdc only kernels have registers of their own. Throws Error for a damaged
// file.
std::map<std::string, FunctionResources> readResources(std::string_view cubin);

}  // namespace reedcc
