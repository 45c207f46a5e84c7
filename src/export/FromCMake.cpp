#include "export/FromCMake.h"

#include <algorithm>
#include <map>
#include <set>

#include "discover/ToolkitLayout.h"
#include "export/CMakeBuild.h"
#include "export/SortFlags.h"
#include "options/ArgumentReader.h"
#include "options/OptionsFiles.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// Options files are named from the folder that their command runs in.
Words expandIn(const std::string& folder, const Words& arguments) {
  struct Return {
    fs::path folder = fs::current_path();
    ~Return() {
      std::error_code ignored;
      fs::current_path(folder, ignored);
    }
  } const back;
  fs::current_path(folder);
  return expandOptionsFiles(arguments);
}

// reedcc names the toolkit's folders itself, so the export serves where it lies elsewhere.
class ToolkitFolders {
 public:
  bool has(const std::string& folder) {
    const auto [entry, isNew] = known_.try_emplace(folder);
    if (isNew) entry->second = belongsToToolkit(os::realPath(folder));
    return entry->second;
  }

 private:
  static bool belongsToToolkit(fs::path folder) {
    if (folder.filename() == "stubs" || folder.filename() == "cccl") folder = folder.parent_path();
    if (!contains(Words{"include", "lib", "lib64"}, folder.filename().string())) return false;
    const auto toolkit = locateToolkit(folder.parent_path().generic_string());
    // The folders of a conda environment hold other packages too.
    return toolkit && !toolkit->ptxas.empty() &&
           !os::isFolder((folder.parent_path() / "conda-meta").generic_string());
  }

  std::map<std::string, bool> known_;
};

class Converter {
 public:
  Converter(const CMakeBuild& build, const std::string& folder)
      : build_(build), rebase_{build.buildFolder, folder} {
    project_ = {.folder = folder, .name = build.name, .cmakeFolder = rebase_(build.buildFolder)};
    for (const CMakeTarget& target : build.targets) {
      targets_[target.id] = &target;
      for (const std::string& artifact : target.artifacts) makers_[artifact] = &target;
    }
  }

  Project convert() {
    for (const CMakeCompilation& compilation : build_.compilations) addCompilation(compilation);
    if (objects_.empty())
      throw Error{.cause = build_.buildFolder + " compiles no C, C++ or CUDA source",
                  .fix = "name the build folder of a project that does"};
    for (const CMakeTarget& target : build_.targets)
      if (target.type != "UTILITY") addTarget(target);
    addUnclaimedSources();
    return project_;
  }

 private:
  void leaveToCMake(const std::string& step) {
    if (project_.cmakeOnlyStep.empty()) project_.cmakeOnlyStep = step;
  }

  // Editors still need them, and a Makefile without them would build something else.
  void addUnclaimedSources() {
    std::set<std::string> claimed;
    for (const Output& output : project_.outputs)
      for (const Source& source : output.sources) claimed.insert(source.path);
    for (const auto& [object, source] : objects_) {
      if (claimed.contains(source.path)) continue;
      leaveToCMake(source.path + ", whose target is not known");
      project_.outputs.push_back({.kind = OutputKind::Translation, .sources = {source}});
    }
  }

  Words withoutToolkitFolders(const Words& flags) {
    Words kept;
    for (size_t at = 0; at < flags.size(); ++at)
      if (flags[at] == "-isystem" && toolkit_.has(flags[at + 1]))
        ++at;
      else if (!flags[at].starts_with("-I") || !toolkit_.has(flags[at].substr(2)))
        kept.push_back(flags[at]);
    return kept;
  }

  void addCompilation(const CMakeCompilation& compilation) {
    const Words& command = compilation.command;
    const Words arguments = expandIn(compilation.folder, {command.begin() + 1, command.end()});
    const bool isNvcc = contains(arguments, "-forward-unknown-to-host-compiler");
    const PathRebaser rebase{compilation.folder, project_.folder};
    const SortedFlags sorted = sortFlags(arguments, isNvcc ? Syntax::Nvcc : Syntax::Gcc, rebase);
    if (sorted.sources.size() != 1)
      return leaveToCMake("a command of " + command.front() + " that is not understood");
    const auto& [kind, path] = sorted.sources.front();
    if (kind != InputKind::Cuda && !kindOfFile(path))
      return leaveToCMake(path + ", which is neither C, C++ nor CUDA");
    if (sorted.phase != Phase::Object) leaveToCMake("the device code that is made of " + path);
    if (!sorted.target.empty()) project_.target = sorted.target;
    objects_[rebase.absolute(sorted.output)] = {path, kind, sorted.architecture,
                                                withoutToolkitFolders(sorted.flags)};
  }

  std::vector<Source> sourcesOf(const CMakeTarget& target) {
    std::vector<Source> sources;
    const std::string own = target.buildFolder + "/CMakeFiles/" + target.name + ".dir/";
    for (auto object = objects_.lower_bound(own);
         object != objects_.end() && object->first.starts_with(own); ++object)
      sources.push_back(object->second);
    for (const std::string& file : target.generatedFiles)
      if (objects_.contains(file))
        sources.push_back(objects_[file]);
      else
        leaveToCMake("the command that makes " + rebase_(replaceAll(file, ".rule", "")));
    return sources;
  }

  void addLibrary(Output& output, const CMakeTarget& target, const std::string& typed) {
    // The Makefile generators start from the target's folder, and Ninja from the top.
    for (const std::string& base : {target.buildFolder, build_.buildFolder}) {
      const std::string path = PathRebaser{base}.absolute(typed);
      if (makers_.contains(path)) return output.link.push_back({nameOf(*makers_[path]), true});
      if (objects_.contains(path)) return output.sources.push_back(objects_[path]);
    }
    const fs::path path(rebase_.absolute(typed));
    const std::string file = path.filename().string();
    if (file.starts_with("lib") && toolkit_.has(path.parent_path().generic_string()))
      return addLinkFlag(output, "-l" + file.substr(3, file.find('.') - 3));
    output.link.push_back({rebase_(typed), true});
  }

  void addLinkFlag(Output& output, const std::string& flag) {
    if (flag == "-lcudart")
      append(output.flags, {"-cudart", "shared"});
    else if (flag.starts_with("-L") ? !toolkit_.has(flag.substr(2))
                                    : flag != "-lcudart_static" && flag != "-lcudadevrt")
      output.link.push_back({flag});
  }

  // The build's own libraries will lie beside the programs that need them.
  std::string withoutOwnRuntimePaths(const std::string& word) {
    constexpr std::string_view flag = "-Wl,-rpath,";
    if (!word.starts_with(flag)) return word;
    Words folders = split(word.substr(flag.size()), ':');
    std::erase_if(folders, [&](const std::string& folder) {
      return isWithin(os::realPath(folder), build_.buildFolder);
    });
    return folders.empty() ? "" : std::string(flag) + join(folders, ":");
  }

  void addLink(Output& output, const CMakeTarget& target) {
    const Words& words = target.linkWords;
    for (size_t at = 0; at < words.size(); ++at) {
      if (!words[at].starts_with('-')) {
        addLibrary(output, target, words[at]);
        continue;
      }
      Words flag{withoutOwnRuntimePaths(words[at])};
      if (at + 1 < words.size() && takesValue(words[at])) flag.push_back(words[++at]);
      const SortedFlags sorted = sortFlags(flag, Syntax::Gcc, rebase_);
      append(output.flags, sorted.flags);
      for (const LinkWord& word : sorted.link) addLinkFlag(output, word.text);
    }
  }

  static bool takesValue(const std::string& flag) {
    const Option* option = findOption(flag);
    return takesSeparateValue(flag) ||
           (option && option->takes != Takes::Nothing && flag != "-Werror" && flag != "-O");
  }

  static OutputKind kindOf(const CMakeTarget& target) {
    if (target.type == "EXECUTABLE") return OutputKind::Program;
    const bool shared = target.type == "SHARED_LIBRARY" || target.type == "MODULE_LIBRARY";
    return shared ? OutputKind::SharedLibrary : OutputKind::StaticLibrary;
  }

  // Target names are unique, and file names need not be.
  static std::string nameOf(const CMakeTarget& target) {
    if (kindOf(target) == OutputKind::Program) return target.name;
    return "lib" + target.name + (kindOf(target) == OutputKind::StaticLibrary ? ".a" : ".so");
  }

  void addTarget(const CMakeTarget& target) {
    if (!added_.insert(target.id).second) return;
    for (const std::string& id : target.dependencies) {
      if (!targets_.contains(id)) continue;
      if (targets_[id]->type == "UTILITY") leaveToCMake("the custom target " + targets_[id]->name);
      addTarget(*targets_[id]);
    }
    Output output{kindOf(target), nameOf(target), /*inBuildFolder=*/true, sourcesOf(target)};
    addLink(output, target);
    for (const std::string& file : target.files)
      if (!kindOfFile(file)) project_.headers.push_back(rebase_(file));
    if (output.kind == OutputKind::Program && project_.cmakeProgram.empty())
      project_.cmakeProgram = rebase_(target.artifacts.at(0));
    if (!output.sources.empty()) project_.outputs.push_back(withDeviceLinkFlags(output));
  }

  // The device link needs the architectures of the code in the output, or in its libraries.
  Output withDeviceLinkFlags(Output output) const {
    for (const Source& source : output.sources) {
      if (output.architecture.empty()) output.architecture = source.architecture;
      if (contains(source.flags, "-G") && !contains(output.flags, "-G"))
        output.flags.emplace_back("-G");
    }
    for (const LinkWord& word : output.link)
      for (const Output& library : project_.outputs)
        if (output.architecture.empty() && library.path == word.text)
          output.architecture = library.architecture;
    return output;
  }

  const CMakeBuild& build_;
  const PathRebaser rebase_;
  Project project_;
  ToolkitFolders toolkit_;
  std::map<std::string, const CMakeTarget*> targets_;  // By id.
  std::map<std::string, const CMakeTarget*> makers_;   // By artifact.
  std::map<std::string, Source> objects_;              // By CMake's object file.
  std::set<std::string> added_;
};

}  // namespace

Project projectFromCMake(const std::string& buildFolder, const std::string& folder) {
  const CMakeBuild build = readCMakeBuild(buildFolder);
  return Converter(build, folder.empty() ? build.sourceFolder : folder).convert();
}

}  // namespace reedcc
