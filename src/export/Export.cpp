#include "export/Export.h"

#include <nlohmann/json.hpp>

#include "discover/Discover.h"
#include "export/Clangd.h"
#include "export/DevCpp.h"
#include "export/Makefile.h"
#include "export/VsCode.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string commandForSelf() {
  const std::string path = installPrefix() + "/bin/reedcc" + os::executableSuffix;
  // An IDE on Windows seldom has the PATH of the prompt at which its project was made.
  if (isWindows(os::nativeTarget)) return path;
  const std::string onPath = os::findProgram("reedcc");
  return !onPath.empty() && isOwnProgram(onPath) ? "reedcc" : path;
}

}  // namespace

FileTexts exportFiles(const Project& project, const std::string& format,
                      const std::string& makefile) try {
  FileTexts files;
  if (format == "make" || format == "devcpp" || (format == "vscode" && project.cmakeFolder.empty()))
    files[makefile] = makefileText(project, makefile, commandForSelf());
  if (format == "devcpp") files.merge(devCppFiles(project, makefile, commandForSelf()));
  if (format == "vscode") files.merge(vsCodeFiles(project, makefile));
  if (format == "vscode" || format == "compile-commands") files.merge(clangdFiles(project));
  return files;
} catch (const nlohmann::json::type_error&) {
  throw Error{.cause = "a name or flag of the build in " + project.folder + " is not UTF-8",
              .fix = "rename it; JSON files can hold no other text"};
}

}  // namespace reedcc
