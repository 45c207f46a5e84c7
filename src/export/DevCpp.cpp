#include "export/DevCpp.h"

#include <set>

#include "export/Makefile.h"
#include "export/Names.h"
#include "model/Target.h"
#include "os/Environment.h"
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

std::string makeLiteral(const std::string& text) {
  return replaceAll(replaceAll(text, "$", "$$"), "#", "\\#");
}

// make 3.82 reads single quotes itself. For double quotes it would start cmd.exe.
std::string recipeWord(const std::string& word) { return makeLiteral(shellQuote(word)); }

// Dev-C++'s make reads its Makefile in a code page, so the path is kept to ASCII if it can be.
std::string asciiCommand(const std::string& reedcc, const std::string& folder) {
  if (isAscii(reedcc) || !isWindows(os::nativeTarget)) return recipeWord(reedcc);
  const std::string relative = fs::path(reedcc).lexically_relative(folder).generic_string();
  if (!relative.empty() && isAscii(relative)) return recipeWord("./" + relative);
  const std::string home = os::realPath(os::environment("USERPROFILE"));
  if (isWithin(reedcc, home) && isAscii(reedcc.substr(home.size())))
    return R"('$(subst ','\'',$(subst \,/,$(value USERPROFILE)))')" +
           recipeWord(reedcc.substr(home.size()));
  return recipeWord(reedcc);
}

// Dev-C++ ignores make's exit code and make's own messages, so reedcc runs the real build.
constexpr std::string_view launcherRules = R"make(
.PHONY: all clean
.NOTPARALLEL:

all clean:
ifneq ($(shell $(COMPILER) --version),)
	@$(COMPILER) recipe make $(BUILD_FILE) --goal $@ $(if $(NATIVE_PROGRAM),--program $(PROGRAM))
else
	$(info reedcc: error: cannot start $(COMPILER); if it has moved, export the project again)
ifdef NATIVE_PROGRAM
	-@$(if $(filter sh.exe,$(SHELL)),del /q "$(subst /,\,$(CURDIR))\$(NATIVE_PROGRAM)",rm -f $(PROGRAM))
endif
	@exit 1
endif
)make";

std::string launcherText(const std::string& command, const std::string& makefile,
                         const std::string& program) {
  return "# Written by `reedcc export` for Dev-C++, which sees a failure only in a line with "
         "\"error:\".\nCOMPILER = " +
         command + "\nBUILD_FILE = " + recipeWord(makefile) + "\nPROGRAM = " + recipeWord(program) +
         "\nNATIVE_PROGRAM = " + makeLiteral(windowsPath(program)) + "\n" +
         std::string(launcherRules);
}

}  // namespace

FileTexts devCppFiles(const Project& project, const std::string& makefile,
                      const std::string& reedcc) {
  const std::string name = plainName(project.name, "-");
  const Words units = unitsOf(project);
  fs::path program = programOfMakefile(project, /*debug=*/false);
  if (!program.empty() && program.extension() != ".exe") program += ".exe";
  constexpr const char *consoleProgram = "1", *staticLibrary = "2";

  const std::string launcher = name + ".dev.mk";
  // With no CompilerSet the user's default is taken, of which only mingw32-make is used.
  Words lines{"[Project]",
              "FileName=" + name + ".dev",
              "Name=" + name,
              std::string("Type=") + (program.empty() ? staticLibrary : consoleProgram),
              "Ver=3",
              "IsCpp=1",
              "UseCustomMakefile=1",
              "CustomMakefile=" + launcher,
              "ExeOutput=" + windowsPath(program.parent_path().generic_string()),
              "OverrideOutput=1",
              "OverrideOutputName=" + windowsPath(program.filename().string()),
              "UnitCount=" + std::to_string(units.size())};
  for (size_t index = 0; index < units.size(); ++index)
    append(lines, {"", "[Unit" + std::to_string(index + 1) + "]",
                   "FileName=" + windowsPath(units[index]), "CompileCpp=1"});
  return {{name + ".dev", join(lines, "\r\n") + "\r\n"},
          {launcher, launcherText(asciiCommand(reedcc, project.folder), windowsPath(makefile),
                                  program.generic_string())}};
}

}  // namespace reedcc
