#include <iostream>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "scaffold/NewProject.h"
#include "scaffold/Templates.h"
#include "support/Path.h"

namespace reedcc {
namespace {

// pushd also changes the drive and enters a share, in cmd.exe and in PowerShell.
std::string commandToEnter(const std::string& folder) {
  if (!isWindows(os::nativeTarget)) return "cd " + shellQuote(folder);
  const std::string path = replaceAll(folder, "/", "\\");
  return (fs::path(path).has_root_name() ? "pushd \"" : "cd \"") + path + '"';
}

std::string makeCommand() {
  if (!isWindows(os::nativeTarget)) return "make";
  return os::findProgram("mingw32-make").empty() ? "reedcc env mingw32-make" : "mingw32-make";
}

}  // namespace

int newCommand(const Words& arguments) {
  std::string folder, templateName = "kernel", target;
  SubcommandParser parser("new",
                          "Writes a small project that builds as it stands and checks its result.");
  parser.required("folder", folder, "Where to put it");
  parser.optional("--template", templateName, "The kind of project; by default kernel",
                  templateNames());
  parser.optional("--target", target, "Have the exports build for another system");
  if (!parser.parse(arguments)) return 0;
  writeNewProject(folder, templateName, target);
  std::cout << "Wrote a " << templateName << " project. To build and run it:\n  "
            << commandToEnter(folder) << "\n";
  if (templateName == pythonTemplate)
    std::cout << "  reedcc env python setup.py build_ext --inplace\n  python check.py\n";
  else
    std::cout << "  " << makeCommand()
              << " run\nOr open the folder in VS Code, its .dev file in Dev-C++, or its "
                 "CMakeLists.txt in any other IDE.\n";
  return 0;
}

}  // namespace reedcc
