#include "plan/SemanticFlags.h"

namespace reedcc {
namespace {

using Flags = std::vector<std::string>;

// Kernels rely on nvcc leaving these kinds of undefined behaviour alone.
void addTolerance(Flags& flags) {
  flags.insert(flags.end(), {
                                "-Xclang",
                                "-no-enable-noundef-analysis",  // Shuffling an unset variable.
                                "-fno-strict-aliasing",
                                "-fno-strict-float-cast-overflow",
                                "-fcheck-new",
                            });
}

void addFloatingPoint(Flags& flags, const FloatingPoint& floatingPoint) {
  const auto addLlvmOption = [&](const char* option) {
    flags.insert(flags.end(), {"-mllvm", option});
  };
  // The NVPTX back end's own rules fuse the products that nvcc fuses, and leave the rest to ptxas.
  // LLVM's general rules fuse more.
  flags.emplace_back("-ffp-contract=off");
  if (floatingPoint.fuseMultiplyAdd) addLlvmOption("-nvptx-fma-level=1");
  addLlvmOption("-nvptx-rsqrt-approx-opt=false");
  if (floatingPoint.flushToZero)
    flags.insert(flags.end(), {"-fgpu-flush-denormals-to-zero", "-D__REEDCC_FTZ__"});
  if (floatingPoint.preciseSquareRoot) addLlvmOption("-nvvm-reflect-add=__CUDA_PREC_SQRT=1");
  if (floatingPoint.fastIntrinsics) addLlvmOption("-reedcc-fast-intrinsics");
  if (!floatingPoint.preciseDivision)
    addLlvmOption(floatingPoint.fastIntrinsics ? "-reedcc-division=approximate"
                                               : "-reedcc-division=full");
}

}  // namespace

Flags semanticFlags(Side side, const FloatingPoint& floatingPoint) {
  // Later versions mangle constrained templates in a way that nvcc does not.
  Flags flags{"-fclang-abi-compat=17"};
  // A function that lacks its return statement still returns, also in GCC's unoptimised host code.
  flags.emplace_back("-fno-strict-return");
  if (side == Side::Device) {
    addTolerance(flags);
    addFloatingPoint(flags, floatingPoint);
  }
  return flags;
}

}  // namespace reedcc
