#include "cli/BuildSystems.h"

#include <iostream>

#include "discover/Discover.h"
#include "discover/FindCompilers.h"
#include "discover/FindToolkit.h"
#include "discover/Probe.h"
#include "discover/ToolkitView.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plan/Architectures.h"
#include "support/Error.h"

namespace reedcc {
namespace {

const std::string toolkitQuestion = "__cmake_determine_cuda";
const std::string identificationSource = "CMakeCUDACompilerId.cu";

std::string setting(const std::string& name, const std::string& value) {
  return "#$ " + name + "=" + value + "\n";
}

std::string folderSetting(const std::string& name, const std::string& flag, const Words& folders) {
  Words flags;
  for (const std::string& folder : folders) flags.push_back(flag + folder);
  return flags.empty() ? "" : setting(name, shellJoin(flags));
}

std::string describeToolkit(const Toolkit& toolkit) {
  // CMake knows the link command by LIBRARIES being a part of it, and reads the rest from there.
  Words libraries = toolkit.libraryFolders;
  std::erase_if(libraries, [](const std::string& folder) { return folder.ends_with("/stubs"); });
  return setting("TOP", toolkit.view.empty() ? toolkitTop(toolkit) : toolkit.view) +
         setting("NVVMIR_LIBRARY_DIR", fs::path(toolkit.libdevice).parent_path().generic_string()) +
         folderSetting("INCLUDES", "-I", toolkit.includeFolders) +
         folderSetting("SYSTEM_INCLUDES", "-isystem", toolkit.ccclFolders) +
         folderSetting("LIBRARIES", "-L", libraries);
}

// CMake offers projects the bin/nvcc of this folder.
std::string folderForCMake(const std::string& cudaPath) {
  const Toolkit toolkit = findToolkit(cudaPath);
  const std::string view = makeView(toolkit);
  return view.empty() ? toolkitTop(toolkit) : view;
}

int answerToolkitQuestion() {
  try {
    std::cerr << describeToolkit(findToolkit(folderForCMake({})));
    return 0;
  } catch (const Error& error) {
    // CMake hides this output, and without this line stops with a message of its own. With it,
    // it goes on to compile a file, and shows what reedcc says then.
    std::cerr << setting("NVVMIR_LIBRARY_DIR", installPrefix() + "/nvvm/libdevice")
              << describe(error);
    return error.exitCode;
  }
}

std::string between(const std::string& file, const std::string& before, const char* endings) {
  const std::string text = os::readFile(file).value_or("");
  const size_t found = text.find(before);
  if (found == std::string::npos) return {};
  const size_t start = found + before.size();
  return text.substr(start, text.find_first_of(endings, start) - start);
}

std::string toolkitOfFindCuda(const std::string& tree) {
  return between(tree + "/CMakeCache.txt", "\nCUDA_TOOLKIT_ROOT_DIR_INTERNAL:INTERNAL=", "\r\n");
}

std::string toolkitOfCudaLanguage(const std::string& tree) {
  // Each version of CMake that has configured the tree has left a folder.
  std::string newest;
  for (const std::string& version : os::listFolder(tree + "/CMakeFiles")) {
    if (!parseNumber(version.substr(0, version.find('.')))) continue;
    const std::string file = tree + "/CMakeFiles/" + version + "/CMakeCUDACompiler.cmake";
    if (os::isFile(file) &&
        (newest.empty() || fs::last_write_time(file) > fs::last_write_time(newest)))
      newest = file;
  }
  return between(newest, "set(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT \"", "\"");
}

// nvcc's path says which toolkit is meant, and reedcc's does not. Without this, a build would
// follow the environment of the day, and link the libraries that CMake found on another.
void keepConfiguredToolkit(std::string (*toolkitOf)(const std::string& tree)) {
  for (fs::path tree = fs::current_path(); tree.has_relative_path(); tree = tree.parent_path()) {
    const std::string toolkit = toolkitOf(tree.generic_string());
    if (!toolkit.empty()) return os::setEnvironment("CUDA_PATH", toolkit);
  }
}

// CMake links CUDA programs with whatever linked its first one. With nvcc that is g++, and a
// project's link flags are written for it.
bool linksWithGcc(const Request& request) {
  return chosenHostCompiler(request).empty() && request.target.empty() &&
         !isWindows(os::nativeTarget) && request.clangFlags.empty() &&
         !contains(request.hostFlags, "-stdlib=libc++");
}

// CMake reads the host compiler's name and version from macros, which would be clang 22's.
// cmake_identity.h puts these in their place.
Words hostIdentityMacros(const Request& request) {
  const std::string clang = findClang();
  const HostCompiler host = findHostCompiler(chosenHostCompiler(request), clang);
  if (host.path == clang) return {};
  const std::string macros = probe({host.path, "-dM", "-E", "-x", "c++",
                                    installPrefix() + "/share/reedcc/overlay/reedcc/empty.h"});
  Words flags;
  for (const std::string name : {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__",
                                 "__clang_major__", "__clang_minor__", "__clang_patchlevel__"})
    if (const auto value = numberAfter(macros, "#define " + name + " "))
      flags.push_back("-D__REEDCC_HOST" + name + "=" + std::to_string(*value));
  return flags;
}

}  // namespace

bool isCMakeQuestion(const Words& arguments) {
  return contains(arguments, toolkitQuestion) ||
         (contains(arguments, "--version") && fs::current_path().filename() == "CompilerIdCUDA");
}

std::optional<int> answerBuildSystem(const Words& arguments) {
  if (contains(arguments, toolkitQuestion)) return answerToolkitQuestion();
  // Meson has nvcc start its test program, whose name it puts in quotes.
  if (arguments.size() >= 2 && arguments[arguments.size() - 2] == "--run")
    if (const std::string program = replaceAll(arguments.back(), "\"", "");
        program.ends_with(".exe"))
      return os::runAttached({fs::absolute(program).generic_string()});
  return std::nullopt;
}

void adaptToCMake(const Words& arguments, Request& request) {
  if (contains(arguments, identificationSource)) {
    request.preincludes.push_back("reedcc/cmake_identity.h");
    if (request.cudaPath.empty() || request.target.empty())
      request.cudaPath = folderForCMake(request.cudaPath);
    if (linksWithGcc(request)) request.hostCompiler = os::findProgram("g++");
    append(request.macroFlags, hostIdentityMacros(request));
  } else if (contains(arguments, "-forward-unknown-to-host-compiler")) {
    keepConfiguredToolkit(toolkitOfCudaLanguage);
  } else if (contains(arguments, "-DNVCC")) {
    keepConfiguredToolkit(toolkitOfFindCuda);
  }
}

std::string describeSettings(const Request& request, const Toolchain& tools) {
  Words notes, architectures;
  for (const DeviceTarget& target : resolveTargets(request, tools, notes))
    architectures.push_back("-arch compute_" + target.virtualName);
  return describeToolkit(tools.toolkit) +
         setting("ARCHITECTURES", shellQuote(join(architectures, " ")));
}

}  // namespace reedcc
