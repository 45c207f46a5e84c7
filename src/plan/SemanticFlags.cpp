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
                                "-fno-strict-return",
                                "-fno-strict-float-cast-overflow",
                                "-fcheck-new",
                            });
}

void addFloatingPoint(Flags& flags, const FloatingPoint& floatingPoint) {
  const auto addBackEndOption = [&](const std::string& option, bool value) {
    flags.insert(flags.end(), {"-mllvm", option + (value ? "=1" : "=0")});
  };
  addBackEndOption("-nvvm-reflect-add=__CUDA_PREC_SQRT", floatingPoint.preciseSquareRoot);
  addBackEndOption("-nvvm-reflect-add=__CUDA_PREC_DIV", floatingPoint.preciseDivision);
  if (floatingPoint.flushToZero) flags.emplace_back("-fgpu-flush-denormals-to-zero");
  if (!floatingPoint.fuseMultiplyAdd) flags.emplace_back("-ffp-contract=off");
}

}  // namespace

Flags semanticFlags(Side side, const FloatingPoint& floatingPoint, bool perThreadStream) {
  // Later versions mangle constrained templates in a way that nvcc does not.
  Flags flags{"-fclang-abi-compat=17"};
  if (perThreadStream) flags.emplace_back("-fgpu-default-stream=per-thread");
  if (side == Side::Device) {
    addTolerance(flags);
    addFloatingPoint(flags, floatingPoint);
  }
  return flags;
}

}  // namespace reedcc
