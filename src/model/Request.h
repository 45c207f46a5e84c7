// What the user asked for, whichever flags said it.
#pragma once

#include "model/Pass.h"
#include "support/Text.h"

namespace reedcc {

enum class Phase {
  Link,
  Library,
  Object,
  Fatbin,
  Cubin,
  Ptx,
  SyntaxOnly,
  Dependencies,
  Preprocess
};

// Asked instead of a build.
enum class Query {
  None,
  Help,
  Passes,
  Version,
  HostCompiler,
  GpuCodes,
  GpuArchitectures,
  GpuCodesAndArchitectures
};

enum class InputKind { Cuda, Cxx, C, Ptx, Cubin, Fatbin, Binary, LinkerFlag };

// Linker flags stand among the files, because their order matters.
struct Input {
  InputKind kind;
  std::string text;
};

// One -gencode, or -arch with its -code.
struct CodeRequest {
  std::string architecture;
  Words codes;
};

enum class Runtime { Static, Shared, None };

struct DependencyRequest {
  bool wanted = false;
  bool systemHeaders = true;
  bool phonyTargets = false;
  std::string file;
  Words targets;
};

struct Request {
  Query query = Query::None;
  Phase phase = Phase::Link;
  std::vector<Input> inputs;
  std::string language;  // nvcc's -x, which holds for every source.
  std::string output;
  std::string outputFolder;
  DependencyRequest dependencies;

  // Tools.
  std::string cudaPath;
  std::string target;  // A triple; empty for this machine.
  std::string sysroot;
  std::string hostCompiler;
  std::string archiver;
  std::string libdeviceFolder;

  // Source, for both sides.
  std::string standard;
  Words macroFlags;  // -D and -U, in order.
  Words includeFolders;
  Words systemIncludeFolders;
  Words preincludes;
  Words languageFlags;  // For every compiler.
  bool warnsOfNarrowing = false;
  Words warningFlags;     // In clang's spelling.
  Words dialectControls;  // Such as suppress=177: what to do with one of nvcc's warnings.
  Words clangFlags;  // Also for the link: what the name clang++ takes and reedcc does not read.
  bool extendedLambda = false;
  bool relaxedConstexpr = false;
  bool perThreadStream = false;
  bool noWarnings = false;
  bool warningsAreErrors = false;
  std::string layoutMismatch = "error";  // Or "warning" or "ignore".

  // Host code.
  std::string optimization;
  bool hostDebug = false;
  bool hostOnly = false;  // clang's --cuda-host-only.
  Words hostFlags;

  // Device code.
  CodeRequest mainCode;
  std::vector<CodeRequest> generatedCodes;
  FloatingPoint floatingPoint;
  bool relocatable = false;
  bool deviceDebug = false;
  bool optimizeDebugged = false;
  bool lineInfo = false;
  bool keepDeviceFunctions = false;
  Words disabledPasses;
  Words deviceFlags;
  Words ptxasFlags;         // Also for the JIT compiler of NVIDIA's driver.
  Words offlinePtxasFlags;  // Only for the ptxas that runs now.
  std::string fastCompile;  // The level of -Ofc.
  std::string splitCompile;
  std::string randomSeed;
  bool deviceLto = false;
  Words fatbinaryFlags;

  // Links.
  bool deviceLinkOnly = false;
  bool noDeviceLink = false;
  bool shared = false;
  bool partialLink = false;
  Runtime runtime = Runtime::Static;
  bool deviceRuntime = true;
  Words libraries;
  Words libraryFolders;
  Words nvlinkFlags;
  Words archiverFlags;

  // How the work is done.
  bool dryRun = false;
  bool verbose = false;
  bool keep = false;
  std::string keepFolder;
  bool scratchBesideOutput = false;
  std::string timeFile;
  unsigned threads = 0;  // 0 for one a processor.
  bool run = false;
  Words runArguments;

  Words notes;  // For the user, about flags that were not taken at their word.
};

}  // namespace reedcc
