#include "scaffold/NewProject.h"

#include "export/Export.h"
#include "export/Names.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "scaffold/Templates.h"
#include "support/Error.h"

namespace reedcc {
namespace {

void checkIsFree(const std::string& folder, const FileTexts& sources, const FileTexts& exports) {
  Words present;
  for (const FileTexts* files : {&sources, &exports})
    for (const auto& [name, text] : *files)
      if (fs::exists(fs::symlink_status(fs::path(folder) / name))) present.push_back(name);
  if (!present.empty())
    throw Error{.cause = folder + " already has " + join(present, ", "),
                .fix = "name a new folder; for a project that exists, see `reedcc export --help`"};
}

void writePythonProject(const std::string& folder) {
  const std::string name = plainName(fs::path(folder).filename().string(), "");
  // The ending keeps it apart from Python's keywords and modules, such as `torch` itself.
  FileTexts sources = pythonTemplateFiles((std::isdigit(name[0]) != 0 ? "n" : "") + name + "_cuda");
  if (os::exists(folder + "/.gitignore")) sources.erase(".gitignore");
  checkIsFree(folder, sources, {});
  fs::create_directories(folder);
  for (const auto& [file, text] : sources) os::writeFile(folder + "/" + file, text);
}

}  // namespace

void writeNewProject(const std::string& folder, const std::string& templateName,
                     const std::string& target) {
  if (templateName == pythonTemplate) {
    if (!target.empty() || isWindows(os::nativeTarget))
      throw Error{.cause = "PyTorch for Windows takes only extensions that MSVC has built",
                  .fix = "use this template on Linux, and without --target"};
    return writePythonProject(projectFolder(folder));
  }
  Project project{
      .folder = projectFolder(folder), .target = target, .outputs = templateOutputs(templateName)};
  project.name = plainName(fs::path(project.folder).filename().string(), "-");
  FileTexts sources = templateFiles(templateName, project.name), exports;
  // A fresh repository often has one.
  if (os::exists(project.folder + "/.gitignore")) sources.erase(".gitignore");
  for (const auto& [name, text] : sources)
    if (name.ends_with(".h") || name.ends_with(".cuh")) project.headers.push_back(name);
  for (const char* format : {"devcpp", "vscode"})
    exports.merge(exportFiles(project, format, "Makefile"));

  checkIsFree(project.folder, sources, exports);
  saveExports(project.folder, exports, /*force=*/false);
  for (const auto& [name, text] : sources) os::writeFile(project.folder + "/" + name, text);
}

}  // namespace reedcc
