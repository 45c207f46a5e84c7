#include "discover/Discover.h"

#include "discover/FindCompilers.h"
#include "discover/FindToolkit.h"
#include "discover/HostFacts.h"
#include "discover/WindowsTarget.h"
#include "model/Target.h"
#include "options/Instrumentation.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "plugin/Interface.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string ownPart(const std::string& relativePath) {
  const std::string path = installPrefix() + "/" + relativePath;
  if (!os::exists(path))
    throw Error{.cause = path + " is missing",
                .fix = "reinstall reedcc; bin/, lib/ and share/ must stay together"};
  return path;
}

// By the name that users know, if that leads here.
std::string ownProgram() {
  const std::string known = installPrefix() + "/bin/reedcc" + os::executableSuffix;
  return isOwnProgram(known) ? known : os::executablePath();
}

// On Windows the driver's other names are copies, since links need privileges there.
bool isAlias(const fs::path& program) {
  return program.parent_path().generic_string().ends_with("/libexec/reedcc");
}

std::string findArchiver(const std::string& chosen, const std::string& clang) {
  if (!chosen.empty()) return chosen;
  const std::string llvm = findLlvmTool(clang, "llvm-ar");
  return llvm.empty() ? "ar" : llvm;
}

// Instrumented code needs a runtime. GCC brings its own, and the link by g++ that many builds end
// with would take that anyway.
std::string hostCompilerFor(const Request& request, const std::string& target) {
  const std::string chosen = chosenHostCompiler(request);
  const bool wantsGcc = chosen.empty() && target.empty() && request.clangFlags.empty() &&
                        suitsGccRuntimes(request.hostFlags);
  return wantsGcc ? os::findProgram("g++") : chosen;
}

}  // namespace

std::string installPrefix() {
  const fs::path program = os::executablePath(), above = program.parent_path().parent_path();
  // The wheel for Windows has only the driver in Scripts, and its tree among the packages.
  if (program.parent_path().filename() == "Scripts")
    for (const char* packages : {"Lib/site-packages", "site-packages"})
      if (const fs::path tree = above / packages / "reedcc"; fs::exists(tree))
        return tree.generic_string();
  return (isAlias(program) ? above.parent_path() : above).generic_string();
}

bool isOwnProgram(const std::string& program) {
  const std::string real = os::realPath(program);
  return real == os::executablePath() || isAlias(real) ||
         real == installPrefix() + "/bin/reedcc" + os::executableSuffix;
}

std::string chosenHostCompiler(const Request& request) {
  return request.hostCompiler.empty() ? os::environment("NVCC_CCBIN") : request.hostCompiler;
}

Toolchain discoverToolchain(const Request& request) {
  Toolchain tools{.self = ownProgram(), .target = canonicalTarget(request.target)};
  tools.plugin = ownPart(std::string(plugin::frontEndLibrary) + os::sharedLibrarySuffix);
  tools.passes = ownPart(std::string(plugin::passLibrary) + os::sharedLibrarySuffix);
  tools.overlay = ownPart("share/reedcc/overlay");
  tools.clang = findClang();
  tools.clangResources = clangResourceFolder(tools.clang);
  for (const std::string& system : os::listFolder("/usr/lib/gcc"))
    tools.gccFolders.push_back("/usr/lib/gcc/" + system);
  tools.lld = findLlvmTool(tools.clang, "ld.lld");
  tools.archiver = findArchiver(request.archiver, tools.clang);
  tools.host = findHostCompiler(hostCompilerFor(request, tools.target), tools.clang);
  reconcileWithHostCompiler(tools);
  addHostFacts(tools, request);
  if (!request.sysroot.empty()) tools.host.libraryFlags.push_back("--sysroot=" + request.sysroot);
  tools.toolkit = findToolkit(request.cudaPath, tools.target);
  if (isWindows(tools.target)) adaptToWindows(tools, request);
  if (!request.libdeviceFolder.empty())
    tools.toolkit.libdevice = request.libdeviceFolder + "/libdevice.10.bc";
  if (request.mainCode.architecture == "native") tools.gpus = os::installedGpus();
  return tools;
}

}  // namespace reedcc
