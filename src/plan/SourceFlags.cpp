#include "plan/SourceFlags.h"

#include <algorithm>

#include "model/Target.h"
#include "plan/HostFlags.h"
#include "plan/SemanticFlags.h"
#include "plan/TuningFlags.h"
#include "plan/WarningFlags.h"
#include "plan/Windows.h"
#include "plugin/Interface.h"

namespace reedcc {
namespace {

void addEach(Words& flags, const std::string& flag, const Words& values) {
  for (const std::string& value : values) append(flags, {flag, value});
}

void define(Words& flags, const std::string& macro, int value = 1) {
  flags.push_back("-D" + macro + "=" + std::to_string(value));
}

Words wrapperFolders(const Toolchain& tools) {
  return {tools.overlay, tools.clangResources + "/include/cuda_wrappers",
          tools.overlay + "/reedcc/behind_wrappers"};
}

Words versionMacros(const Draft& draft) {
  const Toolkit& toolkit = draft.tools.toolkit;
  Words flags;
  define(flags, "__REEDCC__");
  define(flags, "__CUDACC_VER_MAJOR__", toolkit.major);
  define(flags, "__CUDACC_VER_MINOR__", toolkit.minor);
  define(flags, "__CUDACC_VER_BUILD__", toolkit.build);
  define(flags, "__CUDA_API_VER_MAJOR__", toolkit.major);
  define(flags, "__CUDA_API_VER_MINOR__", toolkit.minor);
  if (draft.request.perThreadStream) define(flags, "CUDA_API_PER_THREAD_DEFAULT_STREAM");
  return flags;
}

Words cudaMacros(const Draft& draft) {
  const Request& request = draft.request;
  Words numbers;
  for (const DeviceTarget& target : draft.targets)
    if (const auto number = std::to_string(10 * numberOf(target.virtualName));
        !contains(numbers, number))
      numbers.push_back(number);
  // clang defines the list too, but knows only of the pass at hand.
  Words flags{"-U__CUDA_ARCH_LIST__", "-D__CUDA_ARCH_LIST__=" + join(numbers, ",")};
  if (request.relocatable) define(flags, "__CUDACC_RDC__");
  if (request.deviceDebug) define(flags, "__CUDACC_DEBUG__");
  if (request.extendedLambda) define(flags, "__CUDACC_EXTENDED_LAMBDA__");
  if (request.relaxedConstexpr) define(flags, "__CUDACC_RELAXED_CONSTEXPR__");
  return flags;
}

Words userFlags(const Draft& draft, InputKind language) {
  const Request& request = draft.request;
  const Toolkit& toolkit = draft.tools.toolkit;
  Words flags = versionMacros(draft);
  // sccache asks a C file for the macro, and would then look for nvcc's own steps.
  if (language != InputKind::C) define(flags, "__NVCC__");
  if (language == InputKind::Cuda) flags.emplace_back("-U__CUDA__");
  append(flags, request.macroFlags);
  addEach(flags, "-I", request.includeFolders);
  addEach(flags, "-isystem", toolkit.includeFolders);
  addEach(flags, "-isystem", request.systemIncludeFolders);
  addEach(flags, "-isystem", toolkit.ccclFolders);
  if (language != InputKind::C) {
    flags.push_back("-std=" + (request.standard.empty() ? "gnu++17" : request.standard));
    append(flags, request.languageFlags);
  }
  if (request.noWarnings) flags.push_back("-w");
  if (request.warningsAreErrors) flags.push_back("-Werror");
  return flags;
}

Words gccSymbolFlags(const Draft& draft) {
  if (!standsInForGcc(draft.request, draft.tools)) return {};
  // Later versions also mangle the types of template parameters.
  return {"-fclang-abi-compat=17",
          std::string("-fplugin-arg-") + plugin::action::gccSymbols + "-on"};
}

// For <quadmath.h> and the like, which lie beside GCC's omp.h.
Words gccHeaderFlags(const Toolchain& tools) {
  const std::string& header = tools.host.openMpHeader;
  if (header.empty()) return {};
  return {"-idirafter", header.substr(0, header.rfind('/'))};
}

Words hostCodeFlags(const Request& request) {
  Words flags;
  if (!request.optimization.empty())
    flags.push_back("-O" + (request.optimization == "4" ? "3" : request.optimization));
  if (request.hostDebug) flags.push_back("-g");
  return flags;
}

Words deviceFlags(const Draft& draft, const std::string& architecture) {
  const Request& request = draft.request;
  const Toolkit& toolkit = draft.tools.toolkit;
  Words flags{"--cuda-device-only",
              "--cuda-gpu-arch=sm_" + clangArchitecture(architecture),
              "--cuda-feature=+ptx" + std::to_string(clangPtxVersion(toolkit)),
              "-Xclang",
              "-mlink-builtin-bitcode",
              "-Xclang",
              toolkit.libdevice};
  const int number = 10 * numberOf(architecture);
  if (const std::string nearest = clangArchitecture(architecture);
      10 * numberOf(nearest) != number) {
    append(flags, {"-U__CUDA_ARCH__",
                   "-U__CUDA_ARCH_FEAT_SM" + std::to_string(numberOf(nearest)) + "_ALL"});
    define(flags, "__CUDA_ARCH__", number);
    if (architecture.ends_with('a'))
      define(flags, "__CUDA_ARCH_FEAT_SM" + std::to_string(number / 10) + "_ALL");
  }
  if (architecture.ends_with('a')) define(flags, "__CUDA_ARCH_SPECIFIC__", number);
  if (architecture.ends_with('a') || architecture.ends_with('f'))
    define(flags, "__CUDA_ARCH_FAMILY_SPECIFIC__", number);
  if (request.deviceDebug && !request.optimizeDebugged) {
    append(flags, {"-O0", "-g", "--cuda-noopt-device-debug"});
  } else {
    flags.push_back("-O3");
    append(flags, tuningFlags());
    if (request.deviceDebug) append(flags, {"-g", "--cuda-noopt-device-debug"});
    if (!request.deviceDebug && request.lineInfo) flags.push_back("-gline-directives-only");
  }
  // clang's comments would quote file names, and ptxas refuses any byte beyond ASCII.
  flags.push_back("-fno-verbose-asm");
  // Only GCC warns of it, and GCC sees no device code.
  flags.push_back("-Wno-register");
  append(flags, windowsDeviceFlags(draft));
  if (request.keepDeviceFunctions) append(flags, passOption(plugin::option::keepDeviceFunctions));
  append(flags, draft.hostFlags.devicePass);
  append(flags, request.deviceFlags);
  return flags;
}

}  // namespace

Words clangSystemFlags(const Toolchain& tools) {
  Words flags = tools.host.libraryFlags;
  if (!tools.target.empty()) flags.push_back("--target=" + tools.target);
  // As GCC does for MinGW. std::call_once and std::future use thread-locals of libstdc++.
  if (isWindows(tools.target)) flags.emplace_back("-femulated-tls");
  return flags;
}

Words libraryFolders(const Toolchain& tools) {
  Words folders = wrapperFolders(tools);
  append(folders, {windowsOverlay(tools), openMpOverlay(tools)});
  append(folders, tools.toolkit.includeFolders);
  append(folders, tools.toolkit.ccclFolders);
  return folders;
}

Words cudaPassFlags(const Draft& draft, Side side, const DeviceTarget& target) {
  const Request& request = draft.request;
  const Toolchain& tools = draft.tools;
  // clang is told each piece of the toolkit, since it knows only NVIDIA's own layout.
  Words flags{
      tools.clang, "-nocudainc", "-nocudalib", "--cuda-path=" + tools.overlay, "-Xclang",
      // For a version that it does not know, clang launches kernels as before CUDA 9.
      "-target-sdk-version=" + (tools.toolkit.major >= 13 ? "13.0" : tools.toolkit.version()),
      "--no-offload-new-driver", "-Qunused-arguments", "-fno-crash-diagnostics",
      "-fplugin=" + tools.plugin, "-fpass-plugin=" + tools.passes};
  append(flags, clangSystemFlags(tools));
  append(flags, windowsSourceFlags(tools));
  addEach(flags, "-isystem", wrapperFolders(tools));
  append(flags, defaultWarnings(side));
  // An older nvcc has no -Wconversion of its own, and hands it to the host compiler.
  if (request.warnsOfNarrowing &&
      std::pair(tools.toolkit.major, tools.toolkit.minor) >= std::pair(13, 4))
    append(flags, translateWarningFlag("-Wconversion"));
  append(flags, gccHeaderFlags(tools));
  for (const std::string& control : request.dialectControls)
    flags.push_back(std::string("-fplugin-arg-") + plugin::action::dialect + "-" + control);
  FloatingPoint floatingPoint = request.floatingPoint;
  // nvcc fuses nothing in unoptimised device code.
  if (request.deviceDebug && !request.optimizeDebugged) floatingPoint.fuseMultiplyAdd = false;
  append(flags, semanticFlags(side, floatingPoint));
  if (request.relocatable) flags.push_back("-fgpu-rdc");
  append(flags, cudaMacros(draft));
  append(flags, userFlags(draft, InputKind::Cuda));
  if (side == Side::Host) append(flags, gccToleranceFlags(request, draft.hostFlags.hostPass));
  append(flags, request.warningFlags);
  append(flags, request.clangFlags);
  if (side == Side::Device) {
    append(flags, deviceFlags(draft, target.virtualName));
  } else {
    append(flags, {"--cuda-host-only",
                   "--cuda-gpu-arch=sm_" + clangArchitecture(draft.targets.back().virtualName)});
    append(flags, gccSymbolFlags(draft));
    append(flags, hostCodeFlags(request));
    append(flags, draft.hostFlags.hostPass);
  }
  return flags;
}

Words hostCompilerFlags(const Draft& draft, InputKind language) {
  const Request& request = draft.request;
  const Toolchain& tools = draft.tools;
  Words flags{tools.host.path};
  if (!tools.host.isGcc) {
    append(flags, clangSystemFlags(tools));
    flags.push_back("-Qunused-arguments");
    flags.push_back("-fpass-plugin=" + tools.passes);
    append(flags, gccToleranceFlags(request, draft.hostFlags.hostPass));
    if (standsInForGcc(request, tools)) append(flags, defaultWarnings(Side::Host));
    if (language != InputKind::C) {
      append(flags, gccHeaderFlags(tools));
      flags.push_back("-fplugin=" + tools.plugin);
      append(flags, gccSymbolFlags(draft));
    }
    append(flags, request.warningFlags);
  }
  append(flags, windowsSourceFlags(tools));
  append(flags, userFlags(draft, language));
  addEach(flags, "-include", request.preincludes);
  append(flags, request.clangFlags);
  append(flags, hostCodeFlags(request));
  append(flags, draft.hostFlags.hostCompiler);
  append(flags, {"-x", language == InputKind::C ? "c" : "c++"});
  return flags;
}

int toolkitPtxVersion(const Toolkit& toolkit) {
  if (toolkit.major >= 13) return 90 + toolkit.minor;
  // CUDA 12.6 brought no new version, so the numbers part from there on.
  return 80 + toolkit.minor - (toolkit.minor >= 6);
}

int clangPtxVersion(const Toolkit& toolkit) { return std::min(toolkitPtxVersion(toolkit), 90); }

}  // namespace reedcc
