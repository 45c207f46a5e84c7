// Sets side by side what the kernels in two files need of a GPU.
#pragma once

#include <array>
#include <optional>

#include "compare/Verdict.h"
#include "support/CubinResources.h"
#include "support/Text.h"

namespace reedcc::compare {

struct KernelResources {
  std::string symbol, architecture;
  std::array<std::optional<FunctionResources>, 2> builds;

  bool isPaired() const { return builds[Reference] && builds[Candidate]; }
  // Whether a launch that works with the reference could fail with the candidate.
  bool hasShrunk() const;
};

// The most threads that a block can have.
unsigned largestBlockOf(const FunctionResources& kernel);
// Those that have shrunk come first. `kernels` are parts of names, if any. Throws Error.
std::vector<KernelResources> compareResources(const std::array<std::string, 2>& files,
                                              const Words& kernels);
Verdict verdictOn(const std::vector<KernelResources>& kernels);

}  // namespace reedcc::compare
