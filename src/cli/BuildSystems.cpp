#include "cli/BuildSystems.h"

#include <iostream>

#include "discover/Discover.h"
#include "discover/FindToolkit.h"
#include "discover/ToolkitTop.h"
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
  return setting("TOP", toolkitTop(toolkit)) +
         setting("NVVMIR_LIBRARY_DIR", fs::path(toolkit.libdevice).parent_path().generic_string()) +
         folderSetting("INCLUDES", "-I", toolkit.includeFolders) +
         folderSetting("SYSTEM_INCLUDES", "-isystem", toolkit.ccclFolders) +
         folderSetting("LIBRARIES", "-L", libraries);
}

int answerToolkitQuestion() {
  try {
    std::cerr << describeToolkit(findToolkit(toolkitTop(findToolkit({}))));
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
  return request.hostCompiler.empty() && os::environment("NVCC_CCBIN").empty() &&
         request.target.empty() && !isWindows(os::nativeTarget) && request.clangFlags.empty() &&
         !contains(request.hostFlags, "-stdlib=libc++");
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
    if (request.cudaPath.empty()) request.cudaPath = toolkitTop(findToolkit({}));
    if (linksWithGcc(request)) request.hostCompiler = os::findProgram("g++");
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
