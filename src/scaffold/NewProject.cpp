#include "scaffold/NewProject.h"

#include "export/Export.h"
#include "export/Names.h"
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

}  // namespace

void writeNewProject(const std::string& folder, const std::string& templateName,
                     const std::string& target) {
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
