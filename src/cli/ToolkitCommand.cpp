// reedcc toolkit install | list | remove | show | place-dlls
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "discover/Discover.h"
#include "discover/ImportLibraries.h"
#include "discover/WindowsTarget.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plan/Architectures.h"
#include "run/Steps.h"
#include "support/Error.h"
#include "toolkit/Installer.h"

namespace reedcc {
namespace {

constexpr const char* targetHelp = "The system that the programs are for, as x86_64-w64-mingw32";

// A toolkit serves this machine or Windows; the wheels have nothing for other cross builds.
std::string toolkitTarget(const std::string& triple) {
  const std::string target = canonicalTarget(triple);
  if (isWindows(target) || target == os::nativeTarget) return target;
  throw Error{.cause = "there is no toolkit to install for " + triple,
              .fix = "leave out --target for this machine, or use " + std::string(windowsTarget),
              .exitCode = 2};
}

std::vector<InstalledToolkit> installedFor(const std::string& target, const std::string& version) {
  std::vector<InstalledToolkit> toolkits = installedToolkits();
  std::erase_if(toolkits, [&](const InstalledToolkit& toolkit) {
    return toolkit.system != systemOf(target) || !namesRelease(version, toolkit.release);
  });
  return toolkits;
}

int install(const Words& arguments) {
  InstallRequest request;
  Words names;
  bool dryRun = false;
  SubcommandParser parser("toolkit install", "Install a CUDA toolkit from NVIDIA's wheels.");
  parser.list("names", names,
              "A version (" + join(knownReleases(), ", ") + "), then any of " +
                  join(knownLibraries(), ", "));
  parser.optional("--target", request.target, targetHelp);
  parser.optional("--from", request.wheelFolder, "Take the wheels from this folder, offline");
  parser.optional("--client", request.client, "What fetches the wheels", {"pip", "uv"});
  parser.flag("--dry-run", dryRun, "List the wheels, and install nothing");
  if (!parser.parse(arguments)) return 0;

  std::string version;
  if (!names.empty() && names[0].find_first_of("0123456789") == 0) {
    version = names[0];
    names.erase(names.begin());
  }
  request.target = toolkitTarget(request.target);
  // A library joins the toolkit that builds are using.
  const auto installed = installedFor(request.target, version);
  request.release = chooseRelease(installed.empty() ? version : installed.front().release);
  request.wheels = wheelsFor(request.release, names);
  if (!request.wheelFolder.empty() && !os::isFolder(request.wheelFolder))
    throw Error{.cause = "--from names " + request.wheelFolder + ", which is no folder",
                .fix = "name the folder that holds the .whl files"};
  if (dryRun) {
    for (const Wheel& wheel : request.wheels)
      std::cout << wheel.package << "==" << wheel.version << " "
                << (isForeign(wheel, request.target) ? "win_amd64" : "native") << "\n";
    return 0;
  }
  os::deferInterrupts();
  installToolkit(request);
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
    if (const std::string other = os::environment(variable);
        !other.empty() && request.target == os::nativeTarget)
      std::cerr << "reedcc: note: builds take the toolkit that " << variable << " names, " << other
                << ", as long as that variable is set\n";
  return 0;
}

int list(const Words& arguments) {
  if (!SubcommandParser("toolkit list", "List the toolkits that reedcc installed.")
           .parse(arguments))
    return 0;
  const std::vector<InstalledToolkit> toolkits = installedToolkits();
  for (const InstalledToolkit& toolkit : toolkits) {
    Words packages;
    for (const auto& [package, version] : toolkit.packages) packages.push_back(package);
    const Words libraries = librariesAmong(packages);
    std::cout << toolkit.release << " for " << toolkit.system
              << (libraries.empty() ? "" : ", with " + join(libraries, ", ")) << ": "
              << toolkit.folder() << "\n";
  }
  if (toolkits.empty())
    std::cout << "None is installed. `reedcc toolkit install` offers "
              << join(knownReleases(), ", ") << ".\n";
  return 0;
}

int remove(const Words& arguments) {
  std::string version, target;
  SubcommandParser parser("toolkit remove", "Remove a toolkit that reedcc installed.");
  parser.required("version", version, "As `reedcc toolkit list` shows it");
  parser.optional("--target", target, targetHelp);
  if (!parser.parse(arguments)) return 0;
  target = toolkitTarget(target);
  const auto toolkits = installedFor(target, version);
  if (toolkits.size() != 1 || version.empty())
    throw Error{.cause = "'" + version + "' names " + std::to_string(toolkits.size()) +
                         " installed toolkits for " + systemOf(target),
                .fix = "give the whole version that `reedcc toolkit list` shows, and its --target"};
  removeToolkit(toolkits.front());
  const std::string importLibraries = importLibraryFolder(toolkits.front().folder());
  if (const std::error_code error = os::removeAll(importLibraries))
    throw Error{.cause = "cannot delete " + importLibraries + ": " + error.message()};
  std::cout << "Removed " << toolkits.front().folder() << "\n";
  return 0;
}

void addToolchainOptions(SubcommandParser& parser, Request& request) {
  parser.optional("--target", request.target, targetHelp);
  parser.optional("--cuda-path", request.cudaPath, "The toolkit, if not the one that is found");
  parser.optional("--sysroot", request.sysroot, "The target's headers and libraries");
}

int show(const Words& arguments) {
  Request request;
  SubcommandParser parser("toolkit show", "Describe, in JSON, the toolkit that a build would use.");
  addToolchainOptions(parser, request);
  if (!parser.parse(arguments)) return 0;
  const Toolchain tools = discoverToolchain(request);
  const Toolkit& toolkit = tools.toolkit;
  Words notes, includeFolders = toolkit.includeFolders;
  append(includeFolders, toolkit.ccclFolders);
  const nlohmann::ordered_json description = {
      {"format", 1},
      {"root", toolkit.root},
      {"version", toolkit.version() + "." + std::to_string(toolkit.build)},
      {"system", systemOf(tools.target)},
      {"includeFolders", includeFolders},
      {"libraryFolders", toolkit.libraryFolders},
      {"runtimeFolders", toolkit.runtimeFolders},
      {"architectures", plainArchitectures(toolkit)},
      {"defaultArchitecture", resolveTargets(request, tools, notes).front().virtualName},
      {"clang", tools.clang}};
  std::cout << description.dump(2) << "\n";
  return 0;
}

int placeDllsBeside(const Words& arguments) {
  Request request = {.phase = Phase::Object, .target = std::string(windowsTarget)};
  std::string program;
  SubcommandParser parser("toolkit place-dlls",
                          "Put the toolkit's DLLs that a Windows program needs beside it.");
  parser.required("program", program, "A program or DLL that something else linked");
  addToolchainOptions(parser, request);
  if (!parser.parse(arguments)) return 0;
  std::cerr << runStep(
      step::PlaceDlls{.program = program,
                      .dllFolders = discoverToolchain(request).toolkit.runtimeFolders,
                      .destination = program});
  return 0;
}

}  // namespace

int toolkitCommand(const Words& arguments) {
  const std::pair<std::string_view, int (*)(const Words&)> actions[] = {
      {"install", install},
      {"list", list},
      {"remove", remove},
      {"show", show},
      {"place-dlls", placeDllsBeside}};
  const std::string usage = "reedcc toolkit install|list|remove|show|place-dlls [--help]";
  const std::string action = arguments.empty() ? "" : arguments.front();
  for (const auto& [name, run] : actions)
    if (action == name) return run({arguments.begin() + 1, arguments.end()});
  if (action != "--help" && action != "-h")
    throw Error{.cause = action.empty() ? "toolkit needs an action" : "no such action: " + action,
                .fix = "use " + usage,
                .exitCode = 2};
  std::cout << "Usage: " << usage << "\n";
  return 0;
}

}  // namespace reedcc
