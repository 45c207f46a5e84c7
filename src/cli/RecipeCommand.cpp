// What exported Makefiles call on Windows in place of cmd.exe, which cannot start in a share, and
// which make reaches only through a batch file whose path must hold no & or bracket.
#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "discover/Discover.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

void removeBuiltFile(const std::string& path) {
  if (os::isFolder(path))
    throw Error{.cause = "cannot delete " + path + ": it is a folder", .fix = "move it away"};
  if (const std::error_code error = os::removeAll(path))
    throw Error{.cause = "cannot delete " + path + ": " + error.message(),
                .fix = "close the program if it is still running"};
}

// Dev-C++'s own make is too old to keep a build's settings, and knows no UTF-8.
std::string preferredMake() {
  for (const std::string& name : Words{installPrefix() + "/bin/mingw32-make", "mingw32-make"})
    if (std::string path = os::findProgram(name); !path.empty()) return path;
  return "make";
}

// Dev-C++ sees a failure only in a line with "error:", and else runs the program that is there.
void makeForIde(const std::string& makefile, const std::string& goal, const std::string& program) {
  for (const char* variable : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL"})
    os::setEnvironment(variable, "");
  try {
    if (os::runAttached({preferredMake(), "-f", makefile, goal}) != 0)
      throw Error{.cause = "make could not finish '" + goal + "'; the compile log says why"};
  } catch (const Error&) {
    if (os::isFile(program)) os::removeAll(program);
    throw;
  }
}

}  // namespace

int recipeCommand(const Words& arguments) {
  std::string action, path, goal = "all", program;
  SubcommandParser parser("recipe", "Does one step of an exported Makefile without a shell.");
  parser.required("action", action, "Make a folder, delete a file, or run make on a Makefile",
                  {"mkdir", "rm", "make"});
  parser.required("path", path, "The folder, file or Makefile");
  parser.optional("--goal", goal, "For make: the goal");
  parser.optional("--program", program, "For make: the file to delete if the build fails");
  if (!parser.parse(arguments)) return 0;
  if (action == "mkdir")
    fs::create_directories(path);
  else if (action == "rm")
    removeBuiltFile(path);
  else
    makeForIde(path, goal, program);
  return 0;
}

}  // namespace reedcc
