#include "export/VsCode.h"

#include <nlohmann/json.hpp>

#include "discover/Discover.h"
#include "export/Makefile.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

using Json = nlohmann::ordered_json;

const std::string& withoutVariables(const std::string& text) {
  if (contains(text, "${"))
    throw Error{.cause = "VS Code would read the ${ in " + text + " as a variable",
                .fix = "rename it"};
  return text;
}

std::string inWorkspace(const std::string& path) {
  return (fs::path(path).is_absolute() ? "" : "${workspaceFolder}/") + withoutVariables(path);
}

Json problemMatcher(const std::string& buildFolder) {
  return {{"owner", "reedcc"},
          {"source", "reedcc"},
          {"fileLocation", Json::array({"autoDetect", buildFolder})},
          {"pattern",
           {{"regexp", R"(^(.+?):(\d+):(\d+): (?:fatal )?(error|warning): (.*)$)"},
            {"file", 1},
            {"line", 2},
            {"column", 3},
            {"severity", 4},
            {"message", 5}}}};
}

// A failed link, or a compiler that is missing, has no place in a source.
Json makeFailureMatcher(const std::string& buildFolder) {
  return {{"owner", "make"},
          {"source", "make"},
          {"severity", "error"},
          {"fileLocation", Json::array({"autoDetect", buildFolder})},
          {"pattern",
           {{"regexp", R"((make\S*: \*\*\* \[(.+?):(\d+): .* Error \d+)$)"},
            {"file", 2},
            {"line", 3},
            {"message", 1}}}};
}

// VS Code that was opened by a double click has none of the zip's programs on its PATH.
std::string bundledProgram(const std::string& name) {
  const std::string path = installPrefix() + "/bin/" + name + ".exe";
  return isWindows(os::nativeTarget) && os::isFile(path) ? withoutVariables(path) : name;
}

// A task of type "process" starts no shell.
Json task(const std::string& label, const std::string& command, const Words& arguments,
          const std::string& buildFolder) {
  Json json{{"label", label}, {"type", "process"}, {"command", command}};
  json["args"] = arguments;
  json["problemMatcher"] = Json::array({problemMatcher(buildFolder)});
  if (command == "make") {
    json["problemMatcher"].push_back(makeFailureMatcher(buildFolder));
    json["windows"] = {{"command", bundledProgram("mingw32-make")}};
    // Tasks get the PATH of a login, which lacks a checkout or a Python environment.
    if (!isWindows(os::nativeTarget))
      json["linux"]["options"]["env"]["PATH"] =
          "${env:PATH}:" + withoutVariables(installPrefix()) + "/bin";
  }
  if (label == "build") json["group"] = {{"kind", "build"}, {"isDefault", true}};
  return json;
}

Json makeTasks(const std::string& makefile, bool hasProgram) {
  const auto make = [&](const std::string& label, const std::string& goal) {
    return task(label, "make", {"-f", withoutVariables(makefile), "-j4", goal},
                "${workspaceFolder}");
  };
  Json tasks = Json::array(
      {make("build", "all"), make("build for cuda-gdb", "DEBUG=1"), make("clean", "clean")});
  if (hasProgram) tasks.push_back(make("run", "run"));
  return tasks;
}

Json cmakeTasks(const Project& project) {
  const std::string folder = inWorkspace(project.cmakeFolder);
  Json tasks =
      Json::array({task("build", "cmake", {"--build", folder, "--parallel", "4"}, folder),
                   task("clean", "cmake", {"--build", folder, "--target", "clean"}, folder)});
  if (!project.cmakeProgram.empty()) {
    tasks.push_back(task("run", inWorkspace(project.cmakeProgram), {}, folder));
    tasks.back()["dependsOn"] = "build";
  }
  return tasks;
}

}  // namespace

FileTexts vsCodeFiles(const Project& project, const std::string& makefile) {
  const bool onCMake = !project.cmakeFolder.empty();
  const std::string program =
      onCMake ? project.cmakeProgram : programOfMakefile(project, /*debug=*/true);
  const Json tasks{
      {"version", "2.0.0"},
      {"tasks", onCMake ? cmakeTasks(project) : makeTasks(makefile, !program.empty())}};
  const Json extensions{{"recommendations", Json::array({"llvm-vs-code-extensions.vscode-clangd",
                                                         "nvidia.nsight-vscode-edition"})}};
  FileTexts files{{".vscode/tasks.json", tasks.dump(2) + "\n"},
                  {".vscode/extensions.json", extensions.dump(2) + "\n"}};
  if (isWindows(os::nativeTarget))
    files[".vscode/settings.json"] = Json{{"clangd.path", bundledProgram("clangd")}}.dump(2) + "\n";
  // cuda-gdb is for Linux.
  if (program.empty() || isWindows(project.target) || isWindows(os::nativeTarget)) return files;

  Json entry{
      {"name", "cuda-gdb"},          {"type", "cuda-gdb"},
      {"request", "launch"},         {"program", inWorkspace(program)},
      {"cwd", "${workspaceFolder}"}, {"preLaunchTask", onCMake ? "build" : "build for cuda-gdb"}};
  if (!project.runArguments.empty())
    entry["args"] = withoutVariables(shellJoin(project.runArguments));
  const Json launch{{"version", "0.2.0"}, {"configurations", Json::array({entry})}};
  files[".vscode/launch.json"] = launch.dump(2) + "\n";
  return files;
}

}  // namespace reedcc
