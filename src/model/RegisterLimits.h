// The register counts past which a launch or a link that worked would fail.
#pragma once

#include <algorithm>

namespace reedcc {

inline constexpr unsigned registerGranularity = 8, warpSize = 32;

// A multiprocessor has four partitions, each with this many registers for every lane of its warps.
inline constexpr unsigned registersPerLane = 512;

constexpr unsigned warpsPerPartition(unsigned registers) {
  constexpr unsigned mostWarps = 8;
  const unsigned granules =
      std::max(1U, (registers + registerGranularity - 1) / registerGranularity);
  return std::min(mostWarps, registersPerLane / (granules * registerGranularity));
}

// The most threads that a block of a kernel with so many registers can have.
constexpr unsigned largestBlock(unsigned registers) {
  constexpr unsigned partitions = 4;
  return partitions * warpsPerPartition(registers) * warpSize;
}

// How many blocks of so many threads the registers of a multiprocessor hold, up to 1,024 threads.
constexpr unsigned residentBlocks(unsigned registers, unsigned threads) {
  return largestBlock(registers) / warpSize / ((threads + warpSize - 1) / warpSize);
}

// The most registers with which a kernel's largest block is as large as with `registers`.
constexpr unsigned kernelRegisterLimit(unsigned registers) {
  return registersPerLane / warpsPerPartition(registers) / registerGranularity *
         registerGranularity;
}

// The same for a relocatable device function. nvlink refuses it to a kernel whose launch bounds
// allow fewer registers, and those can allow any multiple of 8 from 32 on.
constexpr unsigned functionRegisterLimit(unsigned registers) {
  constexpr unsigned lowestLimit = 32;
  return std::max(lowestLimit, (registers + registerGranularity - 1) / registerGranularity *
                                   registerGranularity);
}

}  // namespace reedcc
