#include <iostream>

#include "cli/Commands.h"
#include "discover/Discover.h"
#include "discover/FindToolkit.h"
#include "discover/ToolkitTop.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr const char* help =
    "Usage: reedcc env [COMMAND [ARGUMENT...]]\n\n"
    "Runs a command with reedcc's clang++ and nvcc first on PATH. With no command, prints the\n"
    "settings for a POSIX shell: eval \"$(reedcc env)\"\n";

using Settings = std::vector<std::pair<std::string, std::string>>;

// PATH is not enough for builds that look for nvcc in the toolkit first.
Settings compilerSettings(const std::string& aliases) {
  const std::string path = aliases + "/nvcc" + os::executableSuffix;
  // The first two are split into words by those who read them.
  const std::string command = shellQuote(path) == path ? path : "nvcc";
  Settings settings{{"CUDACXX", command}, {"NVCC", command}, {"CUDA_NVCC_EXECUTABLE", path}};
  try {
    settings.emplace_back("CUDA_HOME", toolkitTop(findToolkit({})));
  } catch (const Error& error) {
    std::cerr << "reedcc: note: " << error.cause << "; " << error.fix << "\n";
  }
  // CMake's own choices on Windows all lead to Visual Studio.
  if (isWindows(os::nativeTarget))
    for (const auto& [name, value] : Settings{
             {"CMAKE_GENERATOR", "MinGW Makefiles"},
             {"CMAKE_TOOLCHAIN_FILE", installPrefix() + "/share/reedcc/toolchains/mingw.cmake"}})
      if (os::environment(name).empty()) settings.emplace_back(name, value);
  return settings;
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
  std::string path = aliases + os::pathListSeparator;
  // An installation in /usr must not move /usr/bin ahead of the user's own programs.
  if (os::realPath(os::findProgram("reedcc")) != os::executablePath())
    path += installPrefix() + "/bin" + os::pathListSeparator;
  const Settings settings = compilerSettings(aliases);

  if (command.empty()) {
    std::cout << "export PATH=" << shellQuote(path) << "\"$PATH\"\n";
    for (const auto& [name, value] : settings)
      std::cout << "export " << name << "=" << shellQuote(value) << "\n";
    return 0;
  }
  os::setEnvironment("PATH", path + os::environment("PATH"));
  for (const auto& [name, value] : settings) os::setEnvironment(name, value);
  const std::string program = os::findProgram(command[0]);
  if (program.empty())
    throw Error{.cause = "there is no program " + command[0] + " to run",
                .fix = "install it, or give its path; variables go before `reedcc env`",
                .exitCode = 127};
  command[0] = program;
  os::becomeProcess(command);
}

}  // namespace reedcc
