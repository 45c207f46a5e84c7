#include <algorithm>
#include <iostream>

#include "cli/Commands.h"
#include "discover/Discover.h"
#include "discover/FindToolkit.h"
#include "discover/ToolkitView.h"
#include "model/Target.h"
#include "options/OptionsFiles.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr const char* help =
    "Usage: reedcc env [COMMAND [ARGUMENT...]]\n\n"
    "Runs a command with reedcc's clang++ and nvcc first on PATH, and with a CUDA_HOME whose\n"
    "bin/nvcc is reedcc. With no command, prints the settings: on Linux for\n"
    "eval \"$(reedcc env)\", and on Windows for cmd.exe.\n";

using Settings = std::vector<std::pair<std::string, std::string>>;

// What builds are to take for the toolkit, and whether it is a view. Empty if there is none.
std::pair<std::string, bool> toolkitToShow() {
  try {
    const Toolkit toolkit = findToolkit({});
    if (const std::string view = makeView(toolkit); !view.empty()) return {view, true};
    if (!isWindows(os::nativeTarget))
      std::cerr << "reedcc: note: CUDA_HOME names NVIDIA's own toolkit, since no folder of links "
                   "could be made; set REEDCC_DATA_DIR to a writable folder\n";
    return {toolkitTop(toolkit), false};
  } catch (const Error& error) {
    std::cerr << "reedcc: note: " << error.cause << "; " << error.fix << "\n";
    return {};
  }
}

// PATH is not enough for builds that look for nvcc in the toolkit first.
void nameCompiler(Settings& settings, const std::string& nvcc) {
  // The first two are split into words by those who read them.
  const std::string command = shellQuote(nvcc) == nvcc ? nvcc : "nvcc";
  settings.insert(settings.end(),
                  {{"CUDACXX", command}, {"NVCC", command}, {"CUDA_NVCC_EXECUTABLE", nvcc}});
  if (!os::environment("PYTORCH_NVCC").empty()) settings.emplace_back("PYTORCH_NVCC", command);
}

void nameToolkit(Settings& settings, const std::string& toolkit) {
  settings.insert(settings.end(), {{"CUDA_HOME", toolkit}, {"CUDA_PATH", toolkit}});
  // CMake warns of these in an older project, so they are only corrected.
  for (const char* name : {"CUDA_ROOT", "CUDAToolkit_ROOT"})
    if (!os::environment(name).empty()) settings.emplace_back(name, toolkit);
}

// A build may still name NVIDIA's nvcc by its path. That one then reads a header that stops it.
void stopNvidiasNvcc(Settings& settings) {
  const std::string flag = "-include \"" + installPrefix() + std::string(nvccStopper) + "\"";
  const std::string given = os::environment("NVCC_APPEND_FLAGS");
  if (!contains(given, flag)) settings.emplace_back("NVCC_APPEND_FLAGS", trim(given + " " + flag));
}

void setDefault(Settings& settings, const std::string& name, const std::string& value) {
  if (os::environment(name).empty()) settings.emplace_back(name, value);
}

bool configuresWithCMake(const Words& command) {
  const Words otherModes = split("--build --install --open --workflow --find-package -E -P", ' ');
  return command.size() > 1 &&
         contains(Words{"cmake", "ccmake"}, fs::path(command[0]).filename().string()) &&
         std::ranges::none_of(otherModes,
                              [&](const std::string& mode) { return contains(command, mode); });
}

// Of the ways to have CMake read a file, only the toolchain file has a variable, and a project's
// own toolchain file would take its place.
void keepInCMakeTree(const std::string& view, Settings& settings, Words& command) {
  const std::string hook = view + "/" + cmakeHookName;
  if (configuresWithCMake(command))
    command.insert(command.begin() + 1, "-DCMAKE_PROJECT_INCLUDE_BEFORE:FILEPATH=" + hook);
  else
    setDefault(settings, "CMAKE_TOOLCHAIN_FILE", hook);
}

[[noreturn]] void runWith(const Settings& settings, Words command) {
  for (const auto& [name, value] : settings) os::setEnvironment(name, value);
  const std::string program = os::findProgram(command[0]);
  if (program.empty())
    throw Error{.cause = "there is no program " + command[0] + " to run",
                .fix = "install it, or give its path; variables go before `reedcc env`",
                .exitCode = 127};
  command[0] = program;
  os::becomeProcess(command);
}

}  // namespace

int envCommand(const Words& arguments) {
  Words command = arguments;
  if (!command.empty() && (command[0] == "--help" || command[0] == "-h")) {
    std::cout << help;
    return 0;
  }
  if (!command.empty() && command[0] == "--") command.erase(command.begin());
  const std::string aliases = installPrefix() + "/libexec/reedcc";
  if (!os::isFolder(aliases))
    throw Error{.cause = aliases + " is missing", .fix = "reinstall reedcc"};
  const auto [toolkit, isView] = toolkitToShow();

  std::string path = aliases + os::pathListSeparator;
  // Builds also take the folder above that of `which nvcc` for the toolkit.
  if (isView) path = toolkit + "/bin" + os::pathListSeparator + path;
  // A view has reedcc too. Its own folder may hold another Python, or be /usr/bin, and so must not
  // move ahead of the user's programs.
  const std::string programs = installPrefix() + "/bin";
  if (!isView && os::realPath(os::findProgram("reedcc")) !=
                     os::realPath(programs + "/reedcc" + os::executableSuffix))
    path += programs + os::pathListSeparator;

  Settings settings;
  nameCompiler(settings, (isView ? toolkit + "/bin" : aliases) + "/nvcc" + os::executableSuffix);
  if (!toolkit.empty()) nameToolkit(settings, toolkit);
  stopNvidiasNvcc(settings);
  if (isView) keepInCMakeTree(toolkit, settings, command);
  // CMake's own choices on Windows all lead to Visual Studio.
  if (isWindows(os::nativeTarget)) {
    setDefault(settings, "CMAKE_GENERATOR", "MinGW Makefiles");
    setDefault(settings, "CMAKE_TOOLCHAIN_FILE",
               installPrefix() + "/share/reedcc/toolchains/mingw.cmake");
  }

  if (!command.empty()) {
    settings.emplace_back("PATH", path + os::environment("PATH"));
    runWith(settings, command);
  }
  std::cout << os::shellPathPrefix(path);
  for (const auto& [name, value] : settings) std::cout << os::shellAssignment(name, value);
  return 0;
}

}  // namespace reedcc
