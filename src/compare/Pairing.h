// Pairs the kernels of two builds by their symbols.
#pragma once

#include <array>

#include "support/Text.h"

namespace reedcc::compare {

// The index of a kernel in each list, where it has one.
using KernelPair = std::array<std::optional<size_t>, 2>;

// Instances for lambdas have no common name. Where a template has several, they are paired only if
// `isInLaunchOrder`. The pairs are in the reference's order, and the candidate's own kernels
// follow.
std::vector<KernelPair> pairKernels(const std::array<Words, 2>& symbols, bool isInLaunchOrder);

}  // namespace reedcc::compare
