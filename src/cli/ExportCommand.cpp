#include <iostream>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "export/Export.h"
#include "export/FromCMake.h"
#include "export/FromCommandLine.h"
#include "export/Names.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {

int exportCommand(const Words& arguments) {
  std::string format, from, into, makefile = "Makefile";
  bool force = false;
  Words build;
  SubcommandParser parser("export",
                          "Exports a build, given as reedcc's sources and flags or with --from:\n"
                          "  reedcc export make main.cu kernels.cu -arch=sm_90 -o app");
  parser.required("format", format, "What to write", exportFormats);
  parser.optional("--from", from, "A configured CMake build folder");
  parser.optional("--into", into,
                  "Where to write; by default here, or in the CMake project's source folder");
  parser.optional("--makefile", makefile, "The Makefile's name");
  parser.flag("--force", force, "Replace files that you wrote or edited");
  parser.rest(build);
  if (!parser.parse(arguments)) return 0;
  if (!from.empty() && !build.empty())
    throw Error{.cause = "--from gives the whole build, so " + build.front() + " has no place",
                .fix = "give either --from or sources and flags",
                .exitCode = 2};
  if (makefile.empty() || fs::path(makefile).has_parent_path())
    throw Error{.cause = "--makefile takes a file name without a folder",
                .fix = "name the folder with --into",
                .exitCode = 2};

  if (into.empty() && from.empty()) into = ".";
  const std::string folder = into.empty() ? "" : projectFolder(into);
  const Project project =
      from.empty() ? projectFromCommandLine(build, folder) : projectFromCMake(from, folder);
  const FileTexts files = exportFiles(project, format, makefile);
  saveExports(project.folder, files, force);
  if (files.contains(makefile) && !project.cmakeOnlyStep.empty())
    std::cerr << "reedcc: note: " << makefile << " hands over to CMake, because of "
              << project.cmakeOnlyStep << "\n";
  for (const auto& [name, text] : files)
    std::cout << "wrote " << fs::proximate(fs::path(project.folder) / name).generic_string()
              << "\n";
  return 0;
}

}  // namespace reedcc
