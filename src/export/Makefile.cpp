#include "export/Makefile.h"

#include <map>
#include <set>

#include "export/MakeText.h"
#include "export/SortFlags.h"
#include "model/Target.h"
#include "options/ArgumentReader.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr std::string_view shellSection = R"make(
# On Windows, make leaves SHELL at sh.exe where it finds none. No step then starts a shell.
WINDOWS_SHELL := $(if $(filter Windows_NT,$(OS)),$(filter sh.exe,$(SHELL))$(findstring cmd,$(SHELL)))
ifdef WINDOWS_SHELL
  native = "$(subst /,\,$1)"
  makeFolder = $(REEDCC) recipe mkdir $(native)
  remove = $(REEDCC) recipe rm $(native)
else
  native = "$1"
  makeFolder = mkdir -p $(native)
  remove = rm -f $(native)
endif
)make";

constexpr std::string_view variantSection = R"make(
FOR_WINDOWS := $(if $(TARGET),$(findstring mingw,$(TARGET)),$(filter Windows_NT,$(OS)))
EXE := $(if $(FOR_WINDOWS),.exe)
SO := $(if $(FOR_WINDOWS),.dll,.so)
SUFFIX := $(if $(filter 1,$(DEBUG)),-debug)
BUILD = out/$(or $(TARGET),native)$(SUFFIX)
ifneq ($(words [$(BUILD)])$(words $(BUILD)),11)
  $(error BUILD must name one folder, and neither it nor TARGET may hold a blank)
endif
COMPILER = $(REEDCC)$(if $(TARGET), --target=$(TARGET))$(if $(SUFFIX), -g -G)
define NEWLINE


endef

.PHONY: all run clean
.SUFFIXES:
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
)make";

// The outputs of one variant may have the names of another's, so their stamp lies outside BUILD.
constexpr std::string_view stampNames = R"make(
# These files hold the settings of the last build, so that other settings build again.
COMPILE_STAMP = $(BUILD)/compile.settings
LINK_STAMP = out/link$(SUFFIX).settings
)make";

constexpr std::string_view stampRules = R"make(
ifneq ($(strip $(file <$(COMPILE_STAMP))),$(strip $(COMPILE_SETTINGS)))
.PHONY: $(COMPILE_STAMP)
endif
ifneq ($(strip $(file <$(LINK_STAMP))),$(strip $(LINK_SETTINGS)))
.PHONY: $(LINK_STAMP)
endif
ONLY_ASKING := $(foreach letter,n q,$(findstring $(letter),$(firstword -$(MAKEFLAGS))))
record = $(if $(strip $(ONLY_ASKING)),,$(file >$@,$1))
$(COMPILE_STAMP): | $(BUILD)
	$(call record,$(COMPILE_SETTINGS))
$(LINK_STAMP): | out
	$(call record,$(LINK_SETTINGS))
)make";

std::string assignment(const std::string& name, const std::string& value) {
  return name + " =" + (value.empty() ? "" : " " + value) + "\n";
}

std::string spaced(Words parts) {
  std::erase(parts, "");
  return join(parts, " ");
}

std::string reference(const std::string& variable) { return "$(" + variable + ")"; }

std::string runRule(const std::string& program) {
  if (program.empty()) return "run: all\n\t$(error this build makes no program to run)\n";
  return "run: all\n\t$(RUNNER) $(call native,$(if $(findstring /,$(PROGRAM)),,./)$(PROGRAM)) "
         "$(ARGS)\n";
}

// The name without the ending that goes with a system, and what the Makefile has in its place.
std::pair<std::string, std::string> splitEnding(const Output& output) {
  const std::string ending = fs::path(output.path).extension().string();
  const std::string stem = output.path.substr(0, output.path.size() - ending.size());
  if (output.kind == OutputKind::Program)
    return ending == ".exe" ? std::pair{stem, ending}
                            : std::pair{output.path, std::string("$(EXE)")};
  if (output.kind == OutputKind::SharedLibrary && (ending == ".so" || ending == ".dll"))
    return {stem, "$(SO)"};
  return isPlainWord(ending) ? std::pair{stem, ending} : std::pair{output.path, std::string()};
}

class Writer {
 public:
  Writer(const Project& project, const std::string& fileName)
      : project_(project), self_(text_.prerequisite(fileName)) {
    for (const Output& output : project.outputs)
      for (const Source& source : output.sources)
        if (architecture_.empty()) architecture_ = source.architecture;
  }

  std::string write(const std::string& reedcc) {
    for (const Output& output : project_.outputs) nameOutput(output);
    for (const Output& output : project_.outputs) addOutput(output);
    const std::string top = settings(reedcc);
    return top + std::string(shellSection) + text_.definitions() + std::string(variantSection) +
           std::string(stampNames) + "\n" + names_ + "\nall: " + join(goals_, " ") + "\n\n" +
           runRule(program_) + rules_ + settingsRules() + folderAndCleanRules();
  }

 private:
  struct Made {
    std::string stem;    // Of this output's variables.
    std::string name;    // Its path, for use between quotes.
    std::string inRule;  // The same with its blanks escaped.
    OutputKind kind;
  };

  std::string settings(const std::string& reedcc) {
    // On another machine the one on PATH is meant.
    const std::string program = reedcc != "reedcc" && isPlainPath(reedcc)
                                    ? "$(or $(wildcard " + reedcc + "),reedcc)"
                                    : text_.program(reedcc);
    return "# Written by `reedcc export`, which does not replace it once you have edited it.\n"
           "#\n"
           "#   make         build; on Windows the command is mingw32-make\n"
           "#   make run     build, and run the program\n"
           "#   make clean   delete what was built\n"
           "#\n"
           "# These can be set here, or as in `make ARCH=-arch=native`.\n"
           "REEDCC ?= " +
           program + "\n" + assignment("ARCH", text_.command(architecture_)) +
           "# More flags for every step, and more libraries.\nCUDAFLAGS =\nLDLIBS =\n"
           "# x86_64-w64-mingw32 builds for Windows; 1 builds for "
           "cuda-gdb.\n" +
           assignment("TARGET", text_.command(split(project_.target, '\n'))) +
           "DEBUG = 0\n# For `make run`: a tool such as compute-sanitizer, and the program's "
           "arguments.\nRUNNER =\n" +
           assignment("ARGS", text_.command(project_.runArguments));
  }

  // File systems may ignore letter case.
  std::string unique(const std::string& wanted) {
    std::string name = wanted;
    for (int& count = repeats_[lowercase(wanted)]; !taken_.insert(lowercase(name)).second;)
      name = wanted + "_" + std::to_string(++count + 1);
    return name;
  }

  void nameOutput(const Output& output) {
    if (!output.inBuildFolder && contains(Words{"all", "run", "clean", "out", self_}, output.path))
      throw Error{.cause = "the output " + output.path + " has a name that the Makefile needs",
                  .fix = "give it another with -o"};
    // make would overwrite it in a link, which reads no header, and delete it in `clean`.
    if (isHeaderName(output.path) && os::exists(project_.folder + "/" + output.path))
      throw Error{.cause = "the output " + output.path + " would overwrite a header",
                  .fix = "give it another name with -o"};
    const auto [stem, ending] = splitEnding(output);
    const std::string path = output.inBuildFolder ? "$(BUILD)/" + text_.outputName(stem) + ending
                                                  : text_.outputName(stem) + "$(SUFFIX)" + ending;
    Made made{.stem = unique(plainName(fs::path(stem).filename().string())), .kind = output.kind};
    names_ += assignment(made.stem + "_FILE", path);
    made.name = reference(made.stem + "_FILE");
    made.inRule = contains(output.path, " ") ? replaceAll(path, " ", "\\ ") : made.name;
    goals_.push_back(made.inRule);
    if (output.kind == OutputKind::Program && program_.empty()) {
      program_ = made.name;
      names_ += assignment("PROGRAM", program_);
    }
    made_[output.path] = made;
  }

  std::string architectureOf(const Words& flags) {
    return flags.empty() || flags == architecture_ ? "$(ARCH)" : text_.command(flags);
  }

  // Each distinct list of flags is written once.
  std::string flagsVariable(const std::string& stem, const Words& flags, Words& settings) {
    if (flags.empty()) return {};
    const auto [entry, isNew] = flagVariables_.try_emplace(flags);
    if (isNew) {
      entry->second = unique(stem + "_FLAGS");
      rules_ += assignment(entry->second, text_.command(flags));
    }
    if (!contains(settings, reference(entry->second))) settings.push_back(reference(entry->second));
    return reference(entry->second);
  }

  std::string compileCommand(const Made& made, const Source& source) {
    return spaced({"$(COMPILER)",
                   source.kind == InputKind::Cxx || source.kind == InputKind::C
                       ? ""
                       : architectureOf(source.architecture),
                   flagsVariable(made.stem, source.flags, compileSettings_), "$(CUDAFLAGS)",
                   text_.command(languageFlags(source))});
  }

  std::string intermediate(const Made& made, const Source& source) {
    constexpr size_t longestKept = 100;
    const std::string name = plainName(
        source.path.substr(source.path.size() - std::min(source.path.size(), longestKept)), ".");
    return "$(BUILD)/" + unique(made.stem + "-" + name);
  }

  std::string sourceRule(const std::string& target, const Source& source, const std::string& folder,
                         const std::string& command, const std::string& base) {
    temporaries_.push_back(base + ".d");
    return target + ": " + text_.prerequisite(source.path) + " " + self_ + " $(COMPILE_STAMP) | " +
           spaced({"$(BUILD)", folder}) + "\n\t" + command + " -MMD -MP -MF " + base + ".d " +
           text_.command({source.path}) + " -o \"$@\"\n";
  }

  std::string objectRules(const Made& made, const Source& source, Words& objects) {
    const std::string base = intermediate(made, source), compile = compileCommand(made, source);
    objects.push_back(base + ".o");
    if (source.embeddedAs.empty())
      return sourceRule(base + ".o", source, "", compile + " -c", base);
    append(temporaries_, {base + ".ptx", base + ".c"});
    return sourceRule(base + ".ptx", source, "", compile + " -ptx", base) + base + ".o: " + base +
           ".ptx\n\t$(REEDCC) embed $< --name " + source.embeddedAs + " -o " + base +
           ".c\n\t$(COMPILER) -c " + base + ".c -o $@\n";
  }

  // The folder that must be made first, if the output has one of its own.
  std::string folderOf(const Output& output) {
    if (output.inBuildFolder) return "$(BUILD)";
    const std::string folder = fs::path(output.path).parent_path().generic_string();
    if (folder.empty()) return {};
    return *folders_.insert(text_.prerequisite(folder)).first;
  }

  void addLink(const Output& output, const Made& made, const std::string& objects) {
    Words prerequisites{objects}, words;
    bool usesOwnSharedLibrary = false;
    for (const LinkWord& word : output.link) {
      const auto own = word.isFile ? made_.find(word.text) : made_.end();
      if (own != made_.end()) {
        prerequisites.push_back(own->second.inRule);
        words.push_back('"' + own->second.name + '"');
        usesOwnSharedLibrary |= own->second.kind == OutputKind::SharedLibrary;
        continue;
      }
      if (word.isFile) prerequisites.push_back(text_.prerequisite(word.text));
      words.push_back(text_.command({word.text}));
    }
    if (usesOwnSharedLibrary)
      words.push_back("$(if $(FOR_WINDOWS),,-Xlinker=-rpath=" + text_.command({"$ORIGIN"}) + ")");
    if (output.kind == OutputKind::SharedLibrary && output.inBuildFolder)
      words.emplace_back("$(if $(FOR_WINDOWS),,-Xlinker=-soname=$(@F))");

    const bool archive = output.kind == OutputKind::StaticLibrary;
    const std::string action = archive                                    ? "-lib"
                               : output.kind == OutputKind::SharedLibrary ? "-shared"
                                                                          : "";
    const std::string command =
        spaced({"$(COMPILER)", architectureOf(output.architecture),
                flagsVariable(made.stem + "_LINK", output.flags, linkSettings_), "$(CUDAFLAGS)",
                action, objects, join(words, " "), archive ? "" : "$(LDLIBS)"});
    const std::string folder = folderOf(output);
    rules_ += made.inRule + ": " + spaced(prerequisites) + " " + self_ + " $(LINK_STAMP)" +
              (folder.empty() ? "" : " | " + folder) + "\n" +
              (archive ? "\t@$(call remove,$@)\n" : "") + "\t" + command + " -o \"$@\"\n";
  }

  void addOutput(const Output& output) {
    const Made& made = made_[output.path];
    rules_ += "\n";
    if (output.kind == OutputKind::Translation) {
      const Source& source = output.sources.front();
      const std::string command = compileCommand(made, source) + " " + text_.command(output.flags);
      rules_ +=
          sourceRule(made.inRule, source, folderOf(output), command, intermediate(made, source));
      rules_ += made.inRule + ": $(LINK_STAMP)\n";
      return;
    }
    Words objects;
    std::string objectRulesText;
    for (const Source& source : output.sources)
      objectRulesText += objectRules(made, source, objects);
    rules_ += assignment(made.stem + "_OBJECTS", join(objects, " \\\n  "));
    temporaries_.push_back(reference(made.stem + "_OBJECTS"));
    addLink(output, made, reference(made.stem + "_OBJECTS"));
    rules_ += objectRulesText;
  }

  std::string settingsRules() const {
    return "\n" + assignment("COMPILE_SETTINGS", join(compileSettings_, " ")) +
           assignment("LINK_SETTINGS", join(linkSettings_, " ")) +
           std::string(stampRules.substr(1));
  }

  std::string folderAndCleanRules() const {
    Words folders{"$(sort $(BUILD) out)"};
    for (const std::string& folder : folders_)
      if (folder != "out") folders.push_back(folder);
    std::string text = "\n" + join(folders, " ") + ":\n\t@$(call makeFolder,$@)\n\n" +
                       assignment("INTERMEDIATES", join(temporaries_, " \\\n  ")) + "clean:\n";
    for (const auto& [path, made] : made_) text += "\t@$(call remove," + made.name + ")\n";
    return text +
           "\t@$(foreach file,$(INTERMEDIATES),$(call remove,$(file))$(NEWLINE))\n\n"
           "# The headers that each source has read.\n-include $(filter %.d,$(INTERMEDIATES))\n";
  }

  const Project& project_;
  MakeText text_;
  const std::string self_;
  Words architecture_;
  std::map<std::string, Made> made_;  // By Output::path.
  std::map<Words, std::string> flagVariables_;
  std::map<std::string, int> repeats_;
  std::set<std::string> taken_, folders_;
  Words goals_, temporaries_{"$(COMPILE_STAMP) $(LINK_STAMP)"};
  Words compileSettings_{"$(COMPILER) $(ARCH) $(CUDAFLAGS)"};
  Words linkSettings_{"$(BUILD) $(COMPILE_SETTINGS) $(LDLIBS)"};
  std::string names_, rules_, program_;
};

std::string makefileOnCMake(const Project& project) {
  MakeText text;
  const std::string build = "$(CMAKE) --build " + text.command({project.cmakeFolder});
  const std::string program = text.outputName(project.cmakeProgram);
  const std::string rules = "\n.PHONY: all run clean\n.NOTPARALLEL:\n\nall:\n\t+" + build + "\n\n" +
                            runRule(program) + "\nclean:\n\t" + build + " --target clean\n";
  return "# Written by `reedcc export`, which does not replace it once you have edited it.\n"
         "# This build has steps that only CMake knows, so each goal hands over to CMake.\n"
         "CMAKE = cmake\nRUNNER =\nARGS =\n" +
         std::string(shellSection) + text.definitions() + assignment("PROGRAM", program) + rules;
}

}  // namespace

std::string makefileText(const Project& project, const std::string& fileName,
                         const std::string& reedcc) {
  if (!project.cmakeOnlyStep.empty()) return makefileOnCMake(project);
  return Writer(project, fileName).write(reedcc);
}

std::string programOfMakefile(const Project& project, bool debug) {
  if (!project.cmakeOnlyStep.empty()) return project.cmakeProgram;
  const std::string suffix = debug ? "-debug" : "";
  for (const Output& output : project.outputs) {
    if (output.kind != OutputKind::Program) continue;
    const auto [stem, ending] = splitEnding(output);
    const std::string system = project.target.empty() ? "native" : project.target;
    return (output.inBuildFolder ? "out/" + system + suffix + "/" + stem : stem + suffix) +
           (ending == ".exe" || isWindows(project.target) ? ".exe" : "");
  }
  return {};
}

}  // namespace reedcc
