#include "export/DevCpp.h"

#include <set>

#include "export/Makefile.h"
#include "export/Names.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string windowsPath(const std::string& path) {
  // Dev-C++ reads the file in the machine's own code page.
  if (!isAscii(path) || path.find_first_of("\r\n\"") != std::string::npos)
    throw Error{.cause = "a Dev-C++ project cannot name " + path,
                .fix = "rename it, with ASCII letters only"};
  return replaceAll(path, "/", "\\");
}

Words unitsOf(const Project& project) {
  Words units;
  std::set<std::string> seen;
  for (const Output& output : project.outputs)
    for (const Source& source : output.sources)
      if (seen.insert(source.path).second) units.push_back(source.path);
  for (const std::string& header : project.headers)
    if (seen.insert(header).second) units.push_back(header);
  // Dev-C++ stops with a message for each one that is yet to be generated.
  if (!project.cmakeOnlyStep.empty())
    std::erase_if(units, [&](auto& unit) { return isWithin(unit, project.cmakeFolder); });
  return units;
}

}  // namespace

FileTexts devCppFiles(const Project& project, const std::string& makefile) {
  const std::string name = plainName(project.name, "-");
  const Words units = unitsOf(project);
  fs::path program = programOfMakefile(project, /*debug=*/false);
  if (!program.empty() && program.extension() != ".exe") program += ".exe";
  constexpr const char *consoleProgram = "1", *staticLibrary = "2";

  // With no CompilerSet the user's default is taken, of which only mingw32-make is used.
  Words lines{"[Project]",
              "FileName=" + name + ".dev",
              "Name=" + name,
              std::string("Type=") + (program.empty() ? staticLibrary : consoleProgram),
              "Ver=3",
              "IsCpp=1",
              "UseCustomMakefile=1",
              "CustomMakefile=" + windowsPath(makefile),
              "ExeOutput=" + windowsPath(program.parent_path().generic_string()),
              "OverrideOutput=1",
              "OverrideOutputName=" + windowsPath(program.filename().string()),
              "UnitCount=" + std::to_string(units.size())};
  for (size_t index = 0; index < units.size(); ++index)
    append(lines, {"", "[Unit" + std::to_string(index + 1) + "]",
                   "FileName=" + windowsPath(units[index]), "CompileCpp=1"});
  return {{name + ".dev", join(lines, "\r\n") + "\r\n"}};
}

}  // namespace reedcc
