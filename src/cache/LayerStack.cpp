#include "cache/LayerStack.h"

#include <algorithm>

#include "cache/Cache.h"
#include "cache/Store.h"
#include "cache/Worth.h"
#include "os/Environment.h"
#include "os/Process.h"
#include "os/Record.h"
#include "plugin/Interface.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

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

std::string bottomKey(const ClangPass& pass) {
  Words key = pass.sharedFlags;
  append(key, pass.preincludes);
  key.push_back(os::cacheFolder());
  for (const std::string& tool : pass.tools) key.push_back(os::fingerprint(tool));
  Words paths = valuesOf(pass.sharedFlags, {"-I", "-isystem", "-iquote", "-idirafter", "-include",
                                            "-isysroot", "--sysroot=", "--sysroot"});
  paths.insert(paths.end(), pass.preincludes.begin() + 1, pass.preincludes.end());
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                               "CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH"}) {
    key.push_back(os::environment(variable));
    if (!key.back().empty()) paths.emplace_back(".");
  }
  if (std::ranges::any_of(paths, [](const auto& path) { return fs::path(path).is_relative(); }))
    key.push_back(workingFolderAsClangNamesIt().string());
  return hashWords(key);
}

// What clang says of its flags, it says again in the run that uses the layer.
std::string messagesAboutHeaders(const std::string& errors) {
  std::string messages;
  for (const std::string& line : split(errors, '\n'))
    if (!startsWithAny(line, {"warning: ", "clang++: ", "clang: "})) messages += line + "\n";
  return messages;
}

}  // namespace

fs::path workingFolderAsClangNamesIt() {
  const fs::path shells = os::environment("PWD");
  std::error_code ignored;
  return shells.is_absolute() && fs::equivalent(shells, ".", ignored) ? shells : fs::current_path();
}

Words pluginFlags(const std::string& action, const Words& arguments) {
  Words flags{"-Xclang", "-add-plugin", "-Xclang", action};
  for (const std::string& argument : arguments)
    append(flags, {"-Xclang", "-plugin-arg-" + action, "-Xclang", argument});
  return flags;
}

Words layerFlags(const Layer& layer) {
  return {"-Xclang", "-include-pch", "-Xclang", layer.precompiled.path};
}

LayerStack::LayerStack(const ClangPass& pass, const std::vector<Directive>& directives)
    : pass_(pass), directives_(directives), keys_{bottomKey(pass)} {
  const fs::path folder = fs::path(pass.source).parent_path();
  const std::string place =
      folder.string() + "\n" + (workingFolderAsClangNamesIt() / folder).string();
  for (size_t index = 0; index < directives.size(); ++index)
    keys_.push_back(hashWords({keys_.back(), prefixText(directives, index, index + 1),
                               dependsOnFolder(directives[index]) ? place : ""}));
}

LayerPointer LayerStack::prepare() {
  LayerPointer layer;
  size_t limit = keys_.size();  // Directives from here on are known to be unfit.
  for (size_t count = keys_.size(); !layer && count-- > 1;) {
    layer = loadLayer(keys_[count]);
    if (layer && !layer->usable()) {
      limit = count;
      layer = nullptr;
    }
  }
  if (!layer) layer = obtain(0, nullptr);
  if (!layer) return nullptr;

  std::vector<size_t> ends =
      worthwhileEnds(directives_, *layer, pass_.source, valuesOf(pass_.sharedFlags, {"-I"}));
  std::erase_if(ends, [&](size_t count) { return count >= limit; });
  if (ends.empty()) return layer;
  // A start that was seen before, in another file or before an edit, gets a layer of its own.
  static const std::string thisProcess = os::randomName();
  const Words thisCompile{thisProcess, pass_.source};
  size_t shared = 0;
  for (const size_t count : ends) {
    const std::string marker = store::pathOf(keys_[count], "seen");
    const auto seenBy = os::readRecord(marker);
    if (!seenBy)
      os::tryWriteRecord(marker, thisCompile);
    else if (*seenBy != thisCompile && count != ends.back())
      shared = count;
  }
  for (const size_t count : {shared, ends.back()})
    if (const LayerPointer next = count ? obtain(count, layer) : nullptr) layer = next;
  return layer;
}

LayerPointer LayerStack::obtain(size_t directiveCount, const LayerPointer& below) {
  const std::string& key = keys_[directiveCount];
  LayerPointer layer = loadLayer(key);
  if (!layer) {
    std::error_code ignored;
    fs::create_directories(os::recordFolder(), ignored);
    // Of the many compilers that a parallel build starts, one makes the layer and the rest wait.
    const os::FileLock lock(store::pathOf(key.substr(0, 2), "lock"), /*wait=*/false);
    if (lock.busy()) throw LayerInProgress{};
    if (!lock.held()) return nullptr;
    layer = loadLayer(key);
    if (!layer) layer = make(directiveCount, below);
  }
  return layer && layer->usable() ? layer : nullptr;
}

LayerPointer LayerStack::make(size_t directiveCount, const LayerPointer& below) {
  madeAny_ = true;
  const std::string& key = keys_[directiveCount];
  store::remove(key, ".pch");
  // A new name each time, so that a layer above can't be put on another than it was made for.
  const std::string path = store::pathOf(key, os::randomName() + ".pch");
  const os::TemporaryFolder scratch;
  const std::string text = scratch.path() + "/prefix", trace = scratch.path() + "/trace";
  os::writeFile(
      text,
      prefixText(directives_, below ? below->directiveCount : 0, directiveCount) +
          "#if __cplusplus >= 201103L\nstatic_assert(true, \"The prefix ends here.\");\n#endif\n");
  const bool local = std::any_of(directives_.begin(),
                                 directives_.begin() + ptrdiff_t(directiveCount), dependsOnFolder);
  const fs::path name = fs::path(local ? pass_.source : path).replace_filename(key + prefixEnding);

  ClangPass run{.sharedFlags = pass_.sharedFlags,
                .preincludes = below ? Words{} : pass_.preincludes,
                .fileFlags = {"-fsyntax-only", "-fno-temp-file", "-Xclang", "-emit-pch", "-Xclang",
                              "-fno-pch-timestamp", "-Xclang", "-o", "-Xclang", path},
                .source = pass_.emptySource};
  if (below) append(run.fileFlags, layerFlags(*below));
  append(run.fileFlags,
         pluginFlags(plugin::action::tracePrefix, {trace, text, name.generic_string()}));
  append(run.fileFlags, pluginFlags(plugin::action::settleLibraries, {}));
  const os::ProcessResult result = os::runCaptured(run.command());

  const auto layer =
      std::make_shared<Layer>(Layer{.key = key,
                                    .directiveCount = directiveCount,
                                    .below = below,
                                    .messages = messagesAboutHeaders(result.errors)});
  const bool reusable = readTrace(*layer, os::readFile(trace).value_or(""));
  if (reusable && result.succeeded()) layer->precompiled.path = path;
  // A failure that is not the headers' fault, such as a full disk, is not remembered.
  const bool saved = (layer->usable() || !reusable) && saveLayer(*layer);
  if (!saved || !layer->usable()) store::remove(key, ".pch");
  return saved ? layer : nullptr;
}

}  // namespace reedcc
