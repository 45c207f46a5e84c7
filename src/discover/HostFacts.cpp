#include "discover/HostFacts.h"

#include <algorithm>

#include "discover/Probe.h"
#include "model/Target.h"
#include "options/Instrumentation.h"
#include "options/Option.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// That of the newest GCC, which is the one whose C++ library clang takes.
std::string findOpenMpHeader(const Toolchain& tools) {
  const std::string besideClang = tools.clangResources + "/../../gcc/";
  Words systems;
  for (const std::string& system : os::listFolder(besideClang))
    systems.push_back(fs::path(besideClang + system).lexically_normal().generic_string());
  append(systems, tools.gccFolders);
  for (const std::string& system : systems) {
    if (contains(system, "mingw") != isWindows(tools.target)) continue;
    std::pair<long long, std::string> newest;
    for (const std::string& version : os::listFolder(system))
      if (const std::string header = system + "/" + version + "/include/omp.h"; os::isFile(header))
        newest = std::max(newest, {numberAfter("/" + version, "/").value_or(0), header});
    if (!newest.second.empty()) return newest.second;
  }
  return {};
}

// The usual flags cost no run of clang. One of nvcc's, astray behind -Xcompiler, stays an error.
bool isWorthAsking(const std::string& flag) {
  return startsWithAny(flag, {"-f", "-m", "-W", "-g", "-q", "-no-"}) &&
         !startsWithAny(flag, {"-Wl,", "-Wa,", "-Wp,", "-fvisibility", "-fdiagnostics-color",
                               "-march=", "-mllvm", "-fopenmp", "-flto", "-fplugin"}) &&
         !contains(split("-g -fPIC -fPIE -fpic -Wall -Wextra -Werror -fno-strict-aliasing", ' '),
                   flag) &&
         !findOption(flag.substr(0, flag.find('=')));
}

// GCC has thousands of flags and each release adds more, so clang is asked which it lacks.
Words unknownToClang(const Toolchain& tools, Words flags) {
  std::erase_if(flags, [](const std::string& flag) { return !isWorthAsking(flag); });
  Words unknown;
  // clang comes to the warning flags only when it knows all the others.
  for (int round = 0; round < 2 && !flags.empty(); ++round) {
    Words command{tools.clang, "-fsyntax-only", "-x", "c++", tools.overlay + "/reedcc/empty.h"};
    append(command, flags);
    append(command, {"-Wunknown-warning-option", "-Wignored-optimization-argument",
                     "-ferror-limit=0", "-fno-color-diagnostics"});
    const std::string said = probe(command, /*mayFail=*/true);
    const auto isUnknown = [&](const std::string& flag) {
      for (const char* words : {"unknown argument: '", "unknown argument '",
                                "unknown warning option '", "optimization flag '"})
        if (contains(said, words + flag + "'")) return true;
      return false;
    };
    for (const std::string& flag : flags)
      if (isUnknown(flag) && !contains(unknown, flag)) unknown.push_back(flag);
    if (std::erase_if(flags, isUnknown) == 0 || !contains(said, "error: ")) break;
  }
  return unknown;
}

// libgcov and gcov take only files that state their own version. reedcc/gcc_runtime/coverage.h
// depends on it too.
std::string gcovVersionOf(const Toolchain& tools) {
  const os::TemporaryFolder folder;
  os::runCaptured({tools.host.path, "-ftest-coverage", "-S", "-x", "c++",
                   tools.overlay + "/reedcc/empty.h", "-o", "a.s"},
                  folder.path());
  const std::string header = os::readFile(folder.path() + "/a.gcno", 8).value_or("");
  const std::string version(header.rbegin(), header.rbegin() + std::min<size_t>(4, header.size()));
  if (version < "B1" || version >= "B7")
    throw Error{.cause = "the coverage of CUDA files works with GCC 11 to 16, and " +
                         tools.host.path + " is not among them",
                .fix = "name one with -ccbin, or use LLVM's runtime with -ccbin clang++-22"};
  return version;
}

}  // namespace

void addHostFacts(Toolchain& tools, const Request& request) {
  if (tools.host.path == tools.clang) tools.host.openMpHeader = findOpenMpHeader(tools);
  tools.host.flagsUnknownToClang = unknownToClang(tools, request.hostFlags);
  const bool compilesCuda = std::ranges::any_of(
      request.inputs, [](const Input& input) { return input.kind == InputKind::Cuda; });
  if (tools.host.isGcc && compilesCuda &&
      (countsArcs(request.hostFlags) || writesCoverageNotes(request.hostFlags)))
    tools.host.gcovVersion = gcovVersionOf(tools);
}

}  // namespace reedcc
