// The register counts past which a launch or a link that worked would fail.
#pragma once

#include <algorithm>

namespace reedcc {

inline constexpr unsigned registerGranularity = 8;

// The most registers with which a kernel's largest block is as large as with `registers`. A
// multiprocessor has four partitions, each with 512 registers for every lane of its warps.
constexpr unsigned kernelRegisterLimit(unsigned registers) {
  constexpr unsigned registersPerLane = 512, mostWarpsPerPartition = 8;
  const unsigned granules =
      std::max(1U, (registers + registerGranularity - 1) / registerGranularity);
  const unsigned warps =
      std::min(mostWarpsPerPartition, registersPerLane / (granules * registerGranularity));
  return registersPerLane / warps / registerGranularity * registerGranularity;
}

// The same for a relocatable device function. nvlink refuses it to a kernel whose launch bounds
// allow fewer registers, and those can allow any multiple of 8 from 32 on.
constexpr unsigned functionRegisterLimit(unsigned registers) {
  constexpr unsigned lowestLimit = 32;
  return std::max(lowestLimit, (registers + registerGranularity - 1) / registerGranularity *
                                   registerGranularity);
}

}  // namespace reedcc
