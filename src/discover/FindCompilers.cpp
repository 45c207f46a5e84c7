#include "discover/FindCompilers.h"

#include "discover/Discover.h"
#include "discover/Probe.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

const std::string llvmVersion = "22";

bool isUsableClang(const std::string& program) {
  // Every program in /usr/bin lies as near to /usr/lib/clang as clang does.
  const std::string name = lowercase(fs::path(os::realPath(program)).filename().string());
  return contains(name, "clang") && !isOwnProgram(program) &&
         os::isFolder(clangResourceFolder(program));
}

// The C++ driver that belongs with a C one: the link needs the C++ library.
std::string cxxDriverOf(const std::string& program) {
  const fs::path path(program);
  const std::string name = path.filename().string();
  const std::string cxx = name == "cc"            ? "c++"
                          : name == "icx"         ? "icpx"
                          : contains(name, "++")  ? name
                          : contains(name, "gcc") ? replaceAll(name, "gcc", "g++")
                                                  : replaceAll(name, "clang", "clang++");
  const std::string sibling = os::findProgram((path.parent_path() / cxx).generic_string());
  return sibling.empty() ? program : sibling;
}

}  // namespace

std::string clangResourceFolder(const std::string& clang) {
  const fs::path prefix = fs::path(os::realPath(clang)).parent_path().parent_path();
  return (prefix / "lib/clang" / llvmVersion).generic_string();
}

std::string bundledClang() { return installPrefix() + "/lib/reedcc/llvm/bin/clang++"; }

std::string findClang() {
  const std::string getIt = "install clang " + llvmVersion + " " +
                            os::whereToGet("clang-" + llvmVersion) +
                            ", or set REEDCC_CLANG to its clang++";
  if (const std::string chosen = os::environment("REEDCC_CLANG"); !chosen.empty()) {
    const std::string program = os::findProgram(chosen);
    if (!program.empty() && isUsableClang(program)) return cxxDriverOf(program);
    throw Error{.cause = "REEDCC_CLANG names " + chosen + ", which " +
                         (program.empty() ? "does not exist" : "is not clang " + llvmVersion),
                .fix = getIt};
  }
  for (const std::string& name :
       Words{bundledClang(), std::string(REEDCC_LLVM_BIN) + "/clang++",
             installPrefix() + "/bin/clang++", "clang++-" + llvmVersion, "clang++"})
    for (const std::string& program : os::findPrograms(name))
      if (isUsableClang(program)) return program;
  throw Error{.cause = "clang " + llvmVersion + " was not found", .fix = getIt};
}

std::string findLlvmTool(const std::string& clang, const std::string& name) {
  const std::string beside = (fs::path(os::realPath(clang)).parent_path() / name).generic_string();
  for (const std::string& candidate : {beside, name + "-" + llvmVersion, name})
    if (std::string program = os::findProgram(candidate); !program.empty()) return program;
  return {};
}

HostCompiler findHostCompiler(const std::string& chosen, const std::string& clang) {
  if (chosen.empty() || lowercase(fs::path(chosen).stem().string()) == "cl") return {.path = clang};
  std::string program;
  for (const std::string& candidate :
       {chosen, chosen + "/g++", chosen + "/gcc", chosen + "/clang++"})
    if (program.empty()) program = os::findProgram(candidate);
  if (program.empty())
    throw Error{.cause = "-ccbin names " + chosen + ", which is no compiler on this machine",
                .fix = "name one such as g++, or leave -ccbin out to use clang"};
  if (isOwnProgram(program)) return {.path = clang};

  HostCompiler compiler{.path = cxxDriverOf(program)};
  compiler.isGcc = contains(probe({compiler.path, "-v"}), "\ngcc ");
  if (compiler.isGcc) {
    const fs::path runtime = trim(probe({compiler.path, "-print-libgcc-file-name"}));
    compiler.libraryFlags = {"--gcc-install-dir=" + runtime.parent_path().generic_string()};
    // conda's GCC, for one, brings its own C library.
    if (const std::string root = trim(probe({compiler.path, "-print-sysroot"})); !root.empty())
      compiler.libraryFlags.push_back("--sysroot=" + root);
    if (const fs::path header = runtime.parent_path() / "include/omp.h"; fs::exists(header))
      compiler.openMpHeader = header.generic_string();
  }
  return compiler;
}

}  // namespace reedcc
