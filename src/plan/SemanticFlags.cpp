#include "plan/SemanticFlags.h"

#include "plugin/Interface.h"

namespace reedcc {
namespace {

// Kernels rely on nvcc leaving these kinds of undefined behaviour alone.
void addTolerance(Words& flags) {
  flags.insert(flags.end(), {
                                "-Xclang",
                                "-no-enable-noundef-analysis",  // Shuffling an unset variable.
                                "-fno-strict-aliasing",
                                "-fno-strict-float-cast-overflow",
                                "-fcheck-new",
                                "-Xclang",
                                "-disable-lifetime-markers",  // Using an array after its block.
                            });
}

void addFloatingPoint(Words& flags, const FloatingPoint& floatingPoint) {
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
  if (floatingPoint.fastIntrinsics) append(flags, passOption(plugin::option::fastIntrinsics));
  if (!floatingPoint.preciseDivision)
    append(flags, passOption(plugin::option::division,
                             floatingPoint.fastIntrinsics ? "approximate" : "full"));
}

}  // namespace

Words semanticFlags(Side side, const FloatingPoint& floatingPoint) {
  // Later versions mangle constrained templates in a way that nvcc does not.
  Words flags{"-fclang-abi-compat=17"};
  // A function that lacks its return statement still returns, also in GCC's unoptimised host code.
  flags.emplace_back("-fno-strict-return");
  if (side == Side::Device) {
    // As on the host. The pass lower-long-double makes the arithmetic double.
    append(flags, {"-Xclang", "-mlong-double-80"});
    addTolerance(flags);
    addFloatingPoint(flags, floatingPoint);
  }
  return flags;
}

Words gccToleranceFlags(const Request& request, const Words& hostFlags) {
  Words given = request.clangFlags;
  if (!request.optimization.empty()) given.push_back("-O" + request.optimization);
  append(given, hostFlags);
  bool sanitizes = false, fuses = false;
  for (const std::string& flag : given) {
    sanitizes |= flag.starts_with("-fsanitize=");
    if (flag.starts_with("-O")) fuses = !contains(Words{"-O0", "-O", "-O1", "-Og"}, flag);
  }
  // From -O2 on, GCC fuses a product with a sum wherever that stands, and below it never.
  Words flags{fuses ? "-ffp-contract=fast-honor-pragmas" : "-ffp-contract=off"};
  // A sanitizer is there to report what this would hide.
  if (sanitizes) return flags;
  // For constants. The pass lower-host-conversions takes it back for other numbers.
  flags.emplace_back("-fno-strict-float-cast-overflow");
  return flags;
}

Words passOption(const std::string& name, const std::string& value) {
  return {"-mllvm", "-" + name + (value.empty() ? "" : "=" + value)};
}

}  // namespace reedcc
