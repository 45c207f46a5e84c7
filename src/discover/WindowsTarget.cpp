#include "discover/WindowsTarget.h"

#include "discover/ImportLibraries.h"
#include "discover/Probe.h"
#include "discover/WindowsLibraries.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

void checkMingw(const Toolchain& tools, const Request& request) {
  const bool ucrt = tools.target == windowsUcrtTarget;
  Words command = {tools.clang, "--target=" + tools.target, "-fsyntax-only"};
  append(command, tools.host.libraryFlags);
  for (const Words* flags : {&request.hostFlags, &request.clangFlags})
    for (const std::string& flag : *flags)
      if (startsWithAny(flag, {"--sysroot=", "-stdlib="})) command.push_back(flag);
  if (ucrt) command.emplace_back("-DREEDCC_WANTS_UCRT");
  append(command, {"-x", "c++", tools.overlay + "/windows/reedcc/check_mingw.h"});
  try {
    probe(command);
  } catch (const Error&) {
    throw Error{
        .cause = std::string("clang finds no MinGW-w64 ") + (ucrt ? "for UCRT " : "") +
                 "with a C++ library",
        .fix = std::string("install ") +
               (ucrt ? "g++-mingw-w64-ucrt64 (Debian 13)" : "g++-mingw-w64-x86-64-posix (Debian)") +
               ", or name one with --sysroot"};
  }
}

}  // namespace

std::string canonicalTarget(const std::string& triple) {
  const std::string name = lowercase(triple);
  if (name.empty()) return os::nativeTarget;
  if (!contains(name, "win") && !contains(name, "mingw") && !contains(name, "msvc")) return triple;
  const bool mingw = contains(name, "mingw") || name.ends_with("-windows-gnu");
  if (!mingw || !name.starts_with("x86_64-"))
    throw Error{.cause = "reedcc cannot build for " + triple,
                .fix = "for 64-bit Windows programs, use --target=" + std::string(windowsTarget)};
  return std::string(contains(name, "ucrt") ? windowsUcrtTarget : windowsTarget);
}

void reconcileWithHostCompiler(Toolchain& tools) {
  if (!tools.host.isGcc) return;
  const std::string machine = trim(probe({tools.host.path, "-dumpmachine"}));
  if (contains(machine, "mingw")) {
    if (!isWindows(tools.target)) tools.target = canonicalTarget(machine);
    const fs::path prefix = fs::path(os::realPath(tools.host.path)).parent_path().parent_path();
    tools.host.libraryFlags = {"--sysroot=" + prefix.generic_string()};
  } else if (isWindows(tools.target)) {
    throw Error{.cause = "-ccbin names " + tools.host.path + ", which builds for " + machine,
                .fix = "leave it out, or name " + tools.target + "-g++"};
  }
}

void adaptToWindows(Toolchain& tools, const Request& request) {
  checkMingw(tools, request);
  Toolkit& toolkit = tools.toolkit;
  toolkit.versionedLibraries.clear();
  toolkit.runtimeFolders = dllFolders(toolkit.root);
  if (request.phase <= Phase::Library || request.deviceLinkOnly)
    makeImportLibraries(tools, toolkit.libraryFolders);
  toolkit.libraryFolders = {importLibraryFolder(toolkit.root)};
}

}  // namespace reedcc
