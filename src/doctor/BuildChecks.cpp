#include "doctor/BuildChecks.h"

#include <algorithm>

#include "discover/Discover.h"
#include "discover/FindCompilers.h"
#include "discover/FindToolkit.h"
#include "discover/WindowsTarget.h"
#include "model/Target.h"
#include "options/NvccArguments.h"
#include "options/OptionsFiles.h"
#include "options/Splitting.h"
#include "os/Environment.h"
#include "os/Process.h"
#include "plan/Architectures.h"
#include "plan/SourceFlags.h"
#include "plugin/Interface.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr std::string_view cxxProgram = R"(#include <cmath>
#include <cstdlib>
#include <string>
int main(int count, char**) { return std::to_string(std::sqrt(count)).empty(); }
)";

constexpr std::string_view cudaProgram = R"(#include <cstdio>
__global__ void root(float* value) { *value = sqrtf(*value); }
int main() {
  float value = 1764, *onGpu;
  cudaError_t status = cudaMalloc(&onGpu, sizeof value);
  if (!status) status = cudaMemcpy(onGpu, &value, sizeof value, cudaMemcpyHostToDevice);
  if (!status) root<<<1, 1>>>(onGpu), status = cudaGetLastError();
  if (!status) status = cudaMemcpy(&value, onGpu, sizeof value, cudaMemcpyDeviceToHost);
  std::fprintf(stderr, "%s: %s", cudaGetErrorName(status), cudaGetErrorString(status));
  return status || value != 42;
}
)";

const std::string reinstallReedcc = "reinstall reedcc; bin/, lib/ and share/ must stay together";
const std::string wholeToolkit = "run `reedcc toolkit install`, and " +
                                 os::howToUnset({"CUDA_PATH", "CUDA_HOME"}) +
                                 " if they name this one";

// The line that says most of what a tool printed.
std::string firstError(const std::string& messages) {
  const Words lines = split(messages, '\n');
  for (const std::string& line : lines)
    if (contains(line, "error") || contains(line, "fatal")) return trim(line);
  return lines.empty() ? "it printed nothing" : trim(lines.front());
}

// What a program prints for --version.
std::string versionOf(const std::string& program, const std::string& fix) {
  std::string reason;
  try {
    const os::ProcessResult result = os::runCaptured({program, "--version"});
    if (result.succeeded()) return result.output;
    reason = firstError(result.errors);
  } catch (const Error& error) {
    reason = error.cause;
  }
  throw Error{.cause = program + " does not start: " + reason, .fix = fix};
}

std::string firstLine(const std::string& text) { return trim(text.substr(0, text.find('\n'))); }

bool hasFile(const Words& folders, const std::string& name) {
  return std::ranges::any_of(folders,
                             [&](auto& folder) { return os::isFile(folder + "/" + name); });
}

// The folder of the GCC whose C++ library clang uses; empty if it uses none.
std::string chosenGcc(const Toolchain& tools, const Request& request) {
  Words command{tools.clang, "-v"};
  append(command, clangSystemFlags(tools));
  append(command, request.hostFlags);
  constexpr std::string_view marker = "Selected GCC installation: ";
  const std::string text = os::runCaptured(command).errors;
  const size_t found = text.find(marker);
  return found == std::string::npos ? ""
                                    : os::realPath(firstLine(text.substr(found + marker.size())));
}

std::string installCxxLibrary(const std::string& gcc) {
  if (gcc.empty()) return "install GCC's C++ library " + os::whereToGet("g++");
  const std::string version = fs::path(gcc).filename().string();
  return "install it " +
         os::whereToGet("libstdc++-" + version.substr(0, version.find('.')) + "-dev") +
         ", or choose a GCC that has one with -ccbin g++";
}

}  // namespace

void BuildChecks::addTo(DoctorReport& report) {
  report.add("options", {}, [&] { return checkOptions(); });
  report.add("temporary", {}, [&] {
    os::writeFile(scratch_.emplace().path() + "/plain.cpp", cxxProgram);
    os::writeFile(file("kernel.cu"), cudaProgram);
    os::writeFile(file("empty.cpp"), "");
    return fs::path(scratch_->path()).parent_path().generic_string();
  });
  report.add("clang", {}, [&] { return checkClang(); });
  report.add("plugin", {"clang", "temporary"}, [&] { return checkPlugin(); });
  report.add("toolkit", {"options"}, [&] { return checkToolkit(); });
  report.add("c++-library", {"plugin", "toolkit"}, [&] { return checkCxxLibrary(); });
  report.add("linker", {"c++-library"}, [&] { return checkLinker(); });
  report.add("build", {"linker"}, [&] { return checkBuild(); });
}

std::string BuildChecks::checkOptions() {
  // Each source of flags is read alone, so that the one at fault can be named.
  for (const std::string variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    try {
      parseNvccArguments(expandOptionsFiles(splitWords(os::environment(variable), variable)));
    } catch (const Error& error) {
      throw Error{
          .cause = variable + " is added to every command, and holds a fault: " + error.cause,
          .fix = os::howToUnset({variable}) + (error.fix.empty() ? "" : ", or " + error.fix)};
    }
  }
  const Words all = withEnvironmentFlags(flags_);
  request_ = parseNvccArguments(expandOptionsFiles(all));
  for (const Input& input : request_.inputs)
    if (input.kind != InputKind::LinkerFlag)
      throw Error{.cause = "doctor compiles files of its own, so " + input.text + " has no place",
                  .fix = "give only flags, such as -arch, -ccbin, --cuda-path and --target"};
  tools_.target = canonicalTarget(request_.target);
  return all.empty() ? "none" : shellJoin(all);
}

std::string BuildChecks::checkClang() {
  tools_.clang = findClang();
  const std::string fix =
      tools_.clang == bundledClang()
          ? "install the system's C++ library " + os::whereToGet("g++") + ", or reinstall reedcc"
          : "reinstall it " + os::whereToGet("--reinstall clang-22");
  const std::string version = firstLine(versionOf(tools_.clang, fix));
  if (!contains(version, "clang version 22."))
    throw Error{.cause = tools_.clang + " is not clang 22; it says: " + version,
                .fix = "set REEDCC_CLANG to clang++-22 " + os::whereToGet("clang-22")};
  const std::string headers = clangResourceFolder(tools_.clang) + "/include";
  if (!os::isFile(headers + "/__clang_cuda_runtime_wrapper.h"))
    throw Error{.cause = "clang's own CUDA headers are missing from " + headers,
                .fix = "install them " + os::whereToGet("--reinstall libclang-common-22-dev")};
  return version + ", " + tools_.clang;
}

std::string BuildChecks::checkPlugin() const {
  const auto library = [](const char* name) {
    return installPrefix() + "/" + name + os::sharedLibrarySuffix;
  };
  const std::string plugin = library(plugin::frontEndLibrary),
                    passes = library(plugin::passLibrary);
  for (const std::string& part :
       {plugin, passes, installPrefix() + "/share/reedcc/overlay/reedcc/prelude.h"})
    if (!os::isFile(part)) throw Error{.cause = part + " is missing", .fix = reinstallReedcc};
  const os::ProcessResult result =
      os::runCaptured({tools_.clang, "-fno-crash-diagnostics", "-fplugin=" + plugin,
                       "-fpass-plugin=" + passes, "-fsyntax-only", file("empty.cpp")});
  if (!result.succeeded())
    throw Error{.cause = tools_.clang + " cannot load the plugin: " + firstError(result.errors),
                .fix =
                    "build reedcc against this clang with scripts/build, or set REEDCC_CLANG "
                    "to the one that it was built for"};
  return plugin;
}

std::string BuildChecks::checkToolkit() {
  const Toolkit toolkit = findToolkit(request_.cudaPath, tools_.target);
  const auto need = [&](bool present, const std::string& piece) {
    if (!present)
      throw Error{.cause = "the CUDA toolkit in " + toolkit.root + " lacks " + piece,
                  .fix = wholeToolkit};
  };
  need(!toolkit.fatbinary.empty(), "bin/fatbinary");
  need(hasFile(toolkit.includeFolders, "crt/host_config.h"), "include/crt/host_config.h");
  if (!isWindows(tools_.target) && request_.runtime == Runtime::Static)
    need(hasFile(toolkit.libraryFolders, "libcudart_static.a"), "libcudart_static.a");
  for (const std::string& program : {toolkit.ptxas, toolkit.fatbinary, toolkit.nvlink})
    if (!program.empty()) versionOf(program, wholeToolkit);
  tools_.toolkit = toolkit;
  Words notes;
  resolveTargets(request_, tools_, notes);
  return "CUDA " + toolkit.version() + "." + std::to_string(toolkit.build) + ", " + toolkit.root +
         (toolkit.nvlink.empty() ? " (without nvlink, which -rdc needs)" : "");
}

std::string BuildChecks::checkCxxLibrary() {
  tools_ = discoverToolchain(request_);
  const std::string gcc = chosenGcc(tools_, request_);
  const auto failure = failureOf({"-c", file("plain.cpp"), "-o", file("plain.o")});
  if (!failure) return gcc.empty() ? "that of " + tools_.host.path : "libstdc++, " + gcc;
  if (!contains(*failure, "file not found") && !contains(*failure, "No such file"))
    throw Error{.cause = tools_.host.path + " cannot compile C++: " + firstError(*failure),
                .fix =
                    "check the flags, CPATH and CPLUS_INCLUDE_PATH, or choose another GCC's "
                    "library with -ccbin"};
  if (!contains(*failure, "cmath"))
    throw Error{.cause = "the C library's headers are missing: " + firstError(*failure),
                .fix = "install them " + os::whereToGet("libc6-dev")};
  throw Error{.cause = gcc.empty() ? "clang finds no C++ library"
                                   : "clang uses the GCC in " + gcc + ", which has no C++ library",
              .fix = installCxxLibrary(gcc)};
}

std::string BuildChecks::checkLinker() const {
  const std::string fix = "install lld beside clang " + os::whereToGet("--reinstall lld-22");
  if (tools_.lld.empty()) throw Error{.cause = "the linker lld was not found", .fix = fix};
  const std::string version = firstLine(versionOf(tools_.lld, fix));
  if (const auto failure = failureOf({file("plain.o"), "-o", file("plain"), "-nodlink", "-cudart",
                                      "none", "-cudadevrt", "none"}))
    throw Error{.cause = "a plain C++ program does not link: " + firstError(*failure),
                .fix = contains(*failure, "-lstdc++")
                           ? installCxxLibrary(chosenGcc(tools_, request_))
                           : "check the flags, and the system's libraries " +
                                 os::whereToGet("build-essential")};
  return version.substr(0, version.find(" (")) + ", " + tools_.lld;
}

std::string BuildChecks::checkBuild() const {
  const auto failure = failureOf({file("kernel.cu"), "-o", program()});
  if (!failure)
    return "compiled and linked a kernel" + (tools_.target.empty() ? "" : " for " + tools_.target);
  const bool pieceMissing = contains(*failure, "file not found") ||
                            contains(*failure, "unable to find library") ||
                            contains(*failure, tools_.toolkit.root);
  throw Error{.cause = "a small CUDA program does not build: " + firstError(*failure),
              .fix = pieceMissing ? "the toolkit in " + tools_.toolkit.root +
                                        " is incomplete or damaged; " + wholeToolkit
                                  : "run `reedcc cache clear`; if that does not help, report it"};
}

std::string BuildChecks::program() const {
  return file(isWindows(tools_.target) ? "kernel.exe" : "kernel");
}

std::optional<std::string> BuildChecks::failureOf(const Words& arguments) const {
  Words command{os::executablePath()};
  append(command, flags_);
  append(command, arguments);
  const os::ProcessResult result = os::runCaptured(command);
  return result.succeeded() ? std::nullopt : std::optional(result.errors);
}

}  // namespace reedcc
