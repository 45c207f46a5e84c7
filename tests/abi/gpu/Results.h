// Reads and compares what the programs in kernels/conformance/results write.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace reedcc::suite {

struct Result {
  bool isReal = false;
  size_t valueSize = 0;
  std::string inputs;
  uint64_t allowedUlps = 0;
  std::string reason;
  std::string bytes;

  size_t count() const { return bytes.size() / valueSize; }
  uint64_t at(size_t index) const;
};

using Results = std::map<std::string, Result>;

Results parseResults(const std::string& file);

// Empty if the kernel's results agree within its tolerance. Else how many differ, and the first.
std::string compareResult(const std::string& kernel, const Results& ours, const Results& reference);

}  // namespace reedcc::suite
