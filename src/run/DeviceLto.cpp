#include "run/DeviceLto.h"

#include <algorithm>
#include <map>
#include <set>

#include "plan/Architectures.h"
#include "plugin/Interface.h"
#include "run/DeviceObjects.h"
#include "run/Placeholders.h"
#include "run/SavedBitcode.h"
#include "run/StepInput.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

struct Module {
  std::string object;
  std::optional<SavedBitcode> saved;
};

std::string_view contentsOfSection(std::string_view object, std::string_view name) {
  for (const Section& section : sectionsOf(object))
    if (section.name == name) return section.contents;
  return {};
}

// `ld -r` makes one object of several modules.
Words moduleIdsOf(std::string_view object) {
  Words ids = split(contentsOfSection(object, "__nv_module_id"), '\0');
  std::erase(ids, "");
  return ids;
}

// The newest that can become code for `real`. They are saved in ascending order.
std::optional<SavedBitcode> bitcodeFor(const std::string& real, std::string_view object) {
  std::optional<SavedBitcode> best;
  for (SavedBitcode& saved : parseSavedBitcode(contentsOfSection(object, ".cudalto"))) {
    const std::optional<long long> plain = parseNumber(saved.architecture);
    if (saved.architecture == real || (plain && *plain <= numberOf(real))) best = std::move(saved);
  }
  return best;
}

std::vector<Module> linkedModules(const step::CollectBitcode& step) {
  Words files = step.inputs;
  for (const std::string& library : step.libraries)
    files.push_back(findLibrary(library, step.folders, step.forWindows));
  std::erase(files, "");
  std::set<std::string> unseen = listedModuleIds(step.moduleList);
  std::vector<Module> modules;
  for (const std::string& file : files) {
    for (std::string& object : objectsWithDeviceCode(file)) {
      const Words ids = moduleIdsOf(object);
      size_t linked = 0;
      for (const std::string& id : ids) linked += unseen.erase(id);
      if (linked == 0) continue;
      auto saved = ids.size() == 1 ? bitcodeFor(step.architecture, object) : std::nullopt;
      modules.push_back({std::move(object), std::move(saved)});
    }
  }
  if (!unseen.empty())
    throw Error{.cause = "-dlto cannot find the object of the module " + *unseen.begin(),
                .fix = "name its file or library on the command line, and not through -Xnvlink"};
  return modules;
}

// One compilation has one set of options, and -fmad and its kin must not spread to other files. So
// the modules with the commonest options keep their bitcode, and the others their machine code.
void keepOneKindOfBitcode(std::vector<Module>& modules) {
  const auto kindOf = [](const SavedBitcode& saved) {
    return std::tuple(saved.architecture, saved.llvmOptions, saved.ptxasFlags);
  };
  std::map<decltype(kindOf({})), int> counts;
  for (const Module& module : modules)
    if (module.saved) ++counts[kindOf(*module.saved)];
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  for (Module& module : modules)
    if (module.saved && kindOf(*module.saved) != commonest->first) module.saved.reset();
}

std::string responseFile(const Words& words) {
  std::string text;
  for (const std::string& word : words)
    text += '"' + replaceAll(replaceAll(word, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
  return text;
}

}  // namespace

std::string perform(const step::EmbedBitcode& step) {
  std::vector<SavedBitcode> modules;
  for (size_t index = 0; index < step.bitcode.size(); ++index)
    modules.push_back({step.architectures.at(index), step.llvmOptions, step.ptxasFlags,
                       contentsOf(step.bitcode[index])});
  os::writeFile(step.output, fillPlaceholder(contentsOf(step.object), bitcodePlaceholder,
                                             formatSavedBitcode(modules)));
  return {};
}

std::string perform(const step::CollectBitcode& step) {
  std::vector<Module> modules = linkedModules(step);
  keepOneKindOfBitcode(modules);
  Words rest, bitcodeFiles;
  SavedBitcode kind{.architecture = step.architecture};
  for (const auto& [object, saved] : modules) {
    if (!saved) {
      rest.push_back(step.rest.ends_with(".lib") ? object : deviceCodeAsElf(object));
      continue;
    }
    kind = *saved;
    bitcodeFiles.push_back(step.clangOptions + "." + std::to_string(bitcodeFiles.size()) + ".bc");
    os::writeFile(bitcodeFiles.back(), saved->bitcode);
  }
  const bool isWholeProgram = rest.empty() && !step.hasBareCode;
  Words clangOptions{"-target-cpu", "sm_" + clangArchitecture(kind.architecture)};
  const auto addLlvmOption = [&](const std::string& option) {
    append(clangOptions, {"-mllvm", option});
  };
  std::ranges::for_each(kind.llvmOptions, addLlvmOption);
  for (const std::string& file : bitcodeFiles)
    addLlvmOption(std::string("-") + plugin::option::linkModules + "=" + file);
  if (isWholeProgram) addLlvmOption(std::string("-") + plugin::option::wholeProgram);
  kind.ptxasFlags.push_back(isWholeProgram ? "--extensible-whole-program" : "--compile-only");
  os::writeFile(step.clangOptions, responseFile(clangOptions));
  os::writeFile(step.ptxasOptions, responseFile(kind.ptxasFlags));
  os::writeFile(step.rest, makeArchive(rest));
  return {};
}

}  // namespace reedcc
