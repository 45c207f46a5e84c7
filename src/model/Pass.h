// What tells one run of clang over a CUDA source from another.
#pragma once

namespace reedcc {

enum class Side { Host, Device };

// nvcc's switches for device arithmetic, with its defaults.
struct FloatingPoint {
  bool flushToZero = false;
  bool preciseDivision = true;
  bool preciseSquareRoot = true;
  bool fuseMultiplyAdd = true;
  bool fastIntrinsics = false;
};

}  // namespace reedcc
