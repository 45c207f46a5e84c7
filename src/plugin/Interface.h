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
inline constexpr char gccSymbols[] = "reedcc_gcc_symbols";
inline constexpr char layouts[] = "reedcc_layouts";
inline constexpr char survey[] = "reedcc_survey";

inline constexpr char makeLayer[] = "reedcc_make_layer";
inline constexpr char useLayers[] = "reedcc_use_layers";
}  // namespace action

// clang's exit code where the plugin must change source that lies in a precompiled header.
inline constexpr int exitNeedsPlainCompile = 75;
// makeLayer writes a list of entries: one of these letters, a text and a zero byte.
namespace trace {
inline constexpr char userHeader = 'U', systemHeader = 'S';  // The hash, a blank and the path.
inline constexpr char searchFolder = 'D', missingFolder = 'N', missingFile = 'M';
inline constexpr char headerName = 'H';     // As an #include or __has_include spells it.
inline constexpr char readMacro = 'R';      // Of the command line.
inline constexpr char identifier = 'I';     // A macro of this name might have been read.
inline constexpr char pending = 'P';        // How many instantiations are left to the reader.
inline constexpr char lastFitOffset = 'O';  // The directives before it would probably be fit.
// The last entry is one of these. A refusal's text is its reason.
inline constexpr char made = '+', unfit = 'X', noChaining = 'C', noInstantiation = 'E';
}  // namespace trace

// useLayers prints one of these and a reason, where the source needs other layers.
namespace conflict {
inline constexpr char early[] = "reedcc: conflict with early instantiation: ";
inline constexpr char messages[] = "reedcc: conflict with lost messages: ";
}  // namespace conflict

// Options of the passes, as -mllvm and opt take them behind a dash.
namespace option {
inline constexpr char disable[] = "reedcc-disable";
inline constexpr char division[] = "reedcc-division";
inline constexpr char fastIntrinsics[] = "reedcc-fast-intrinsics";
inline constexpr char keepDeviceFunctions[] = "reedcc-keep-device-functions";
inline constexpr char untunedKernels[] = "reedcc-untuned-kernels";
inline constexpr char onlyUntuned[] = "reedcc-only-untuned";
inline constexpr char writeBitcode[] = "reedcc-write-bitcode";
inline constexpr char writeSnapshot[] = "reedcc-write-snapshot";
inline constexpr char writeBlockSizes[] = "reedcc-write-block-sizes";
inline constexpr char linkModules[] = "reedcc-link-modules";
inline constexpr char wholeProgram[] = "reedcc-whole-program";
}  // namespace option

// Stands in the PTX of a kernel whose .maxnreg is the tuning's, and not the user's.
inline constexpr char registerGrantMark[] = "// reedcc chose .maxnreg";

// Stands for every row of that kind in PassRegistry.def, where passes are switched off.
inline constexpr char allTuningPasses[] = "tuning";

}  // namespace reedcc::plugin
