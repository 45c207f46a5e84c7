// What ptxas gave each function of a cubin.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace reedcc {

struct FunctionResources {
  bool isKernel = false;
  unsigned registers = 0;
  unsigned frameBytes = 0;  // Local arrays and spills.
  unsigned stackBytes = 0;  // With the frames of its callees, where those are known.
  unsigned spills = 0;      // Instructions that store a register for lack of room, or reload it.
  unsigned sharedBytes = 0;
  unsigned launchBound = 0;  // The most threads that it allows a block, or 0.
  bool operator==(const FunctionResources&) const = default;
};

struct CubinData {
  std::vector<std::string> variables;  // In global and constant memory.
  bool usesHeap = false;
};

// By symbol. Without -rdc only kernels have registers of their own. Throws Error for a damaged
// file.
std::map<std::string, FunctionResources> readResources(std::string_view cubin);
CubinData readData(std::string_view cubin);

}  // namespace reedcc
