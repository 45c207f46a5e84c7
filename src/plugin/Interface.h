// The names that pass between the driver and the libraries that clang loads. Both include this
// header, so it depends on neither.
#pragma once

namespace reedcc::plugin {

// Under the installation's prefix, and without the system's extension.
inline constexpr char frontEndLibrary[] = "lib/reedcc/reedcc-plugin";
inline constexpr char passLibrary[] = "lib/reedcc/reedcc-passes";

// Front-end actions, as -add-plugin and -plugin-arg- name them.
namespace action {
inline constexpr char dialect[] = "reedcc_dialect";
inline constexpr char layouts[] = "reedcc_layouts";
inline constexpr char survey[] = "reedcc_survey";

inline constexpr char settleLibraries[] = "reedcc_settle_libraries";
inline constexpr char skipPrefix[] = "reedcc_skip_prefix";
inline constexpr char tracePrefix[] = "reedcc_trace_prefix";
}  // namespace action

// clang's exit code where the plugin must change source that lies in a precompiled header.
inline constexpr int exitNeedsPlainCompile = 75;

// Options of the passes, as -mllvm and opt take them behind a dash.
namespace option {
inline constexpr char disable[] = "reedcc-disable";
inline constexpr char division[] = "reedcc-division";
inline constexpr char fastIntrinsics[] = "reedcc-fast-intrinsics";
inline constexpr char keepDeviceFunctions[] = "reedcc-keep-device-functions";
inline constexpr char untunedKernels[] = "reedcc-untuned-kernels";
}  // namespace option

// Stands for every row of that kind in PassRegistry.def, where passes are switched off.
inline constexpr char allTuningPasses[] = "tuning";

}  // namespace reedcc::plugin
