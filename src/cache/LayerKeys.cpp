#include "cache/LayerKeys.h"

#include <algorithm>

#include "cache/Store.h"
#include "os/Environment.h"
#include "os/Record.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// `macros` gets the -D flags that are not part of it.
std::string keyOfCommand(const ClangPass& pass, const Words& flags, MacroFlags& macros) {
  Words key = flags;
  macros = takeMacroFlags(key);
  append(key, pass.preincludes);
  append(key, {os::cacheFolder(), os::fingerprint(os::executablePath())});
  for (const std::string& tool : pass.tools) key.push_back(os::fingerprint(tool));
  Words paths = valuesOf(flags, {"-I", "-isystem", "-iquote", "-idirafter", "-include", "-isysroot",
                                 "--sysroot=", "--sysroot"});
  paths.insert(paths.end(), pass.preincludes.begin() + 1, pass.preincludes.end());
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                               "CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH"}) {
    key.push_back(os::environment(variable));
    if (!key.back().empty()) paths.emplace_back(".");
  }
  if (std::ranges::any_of(paths, [](const auto& path) { return fs::path(path).is_relative(); }))
    key.push_back(workingFolderAsClangNamesIt().generic_string());
  return hashWords(key);
}

}  // namespace

LayerKeys::LayerKeys(const ClangPass& pass, const Reading& reading) {
  const std::vector<Directive>& directives = reading.directives;
  keys_.push_back(keyOfCommand(pass, reading.libraryFlags, macros_));
  const std::string wholeCommand =
      reading.libraryFlags == pass.sharedFlags ? "" : keyOfCommand(pass, pass.sharedFlags, macros_);
  const fs::path folder = fs::path(pass.source).parent_path();
  const std::string place =
      folder.generic_string() + "\n" + (workingFolderAsClangNamesIt() / folder).generic_string();
  for (size_t index = 0; index < directives.size(); ++index)
    keys_.push_back(hashWords({keys_.back(), prefixText(directives, index, index + 1),
                               dependsOnFolder(directives[index]) ? place : "",
                               index == reading.libraryCount ? wholeCommand : ""}));
}

std::optional<Words> LayerKeys::macrosRead(size_t count) const {
  const std::string path = store::pathOf(keys_[count], "macros");
  std::optional<Words> names = os::readRecord(path);
  if (names) store::markUsed(path);
  return names;
}

void LayerKeys::noteMacrosRead(const Layer& layer) const {
  Words names = macrosRead(layer.directiveCount).value_or(Words{});
  for (const auto& [name, flag] : macros_)
    if (contains(layer.readMacros, flag) && !contains(names, name)) names.push_back(name);
  os::tryWriteRecord(store::pathOf(keys_[layer.directiveCount], "macros"), names);
}

std::string LayerKeys::ofLayer(size_t count, bool instantiated, const Words& macroNames) const {
  Words key{keys_[count], instantiated ? "instantiated" : "parsed"};
  for (const auto& [name, flag] : macros_)
    if (contains(macroNames, name)) key.push_back(flag);
  return hashWords(key);
}

std::string LayerKeys::macroMismatch(const Layer& layer) const {
  Words absent = layer.readMacros;
  for (const auto& [name, flag] : macros_) {
    if (std::erase(absent, flag) > 0) continue;
    for (const Layer* part = &layer; part; part = part->below.get())
      if (part->mentions(name)) return "the headers name " + name + ", which -D defines";
  }
  return absent.empty() ? "" : "the headers were read with " + absent.front();
}

fs::path workingFolderAsClangNamesIt() {
  const fs::path shells = os::environment("PWD");
  std::error_code ignored;
  return shells.is_absolute() && fs::equivalent(shells, ".", ignored) ? shells : fs::current_path();
}

Words valuesOf(const Words& flags, std::initializer_list<std::string_view> names) {
  Words values;
  for (size_t at = 0; at < flags.size(); ++at)
    for (const std::string_view name : names)
      if (flags[at].starts_with(name))
        values.push_back(flags[at] == name && at + 1 < flags.size()
                             ? flags[at + 1]
                             : flags[at].substr(name.size()));
  return values;
}

}  // namespace reedcc
