#include "cache/CachedPass.h"

#include <algorithm>
#include <map>
#include <set>

#include "cache/LayerStack.h"
#include "cache/Store.h"
#include "plugin/Interface.h"
#include "support/MakeRule.h"

namespace reedcc {
namespace {

constexpr size_t longestPrefix = 256 << 10;

// These flags watch the headers being read, or depend on files that the cache does not watch.
bool defeatsCache(const std::string& flag) {
  return flag == "-H" || flag == "-g3" ||
         startsWithAny(flag, {"@", "--config", "-include-pch", "-imacros", "-fmodules",
                              "-ivfsoverlay", "-Wp,-M", "-fdebug-macro", "-Wunused-macros"});
}

bool stripsDotsFromNames(const std::string& flag) {
  return startsWithAny(flag, {"-ffile-prefix-map", "-fmacro-prefix-map", "-ffile-reproducible"});
}

// A precompiled header knows each file by its whole path, without any "./".
std::string storedName(const std::string& path) {
  if (path.starts_with('/') && !contains(path, "/./") && !contains(path, "//")) return path;
  fs::path whole;
  static const fs::path workingFolder = workingFolderAsClangNamesIt();
  for (const fs::path& part : workingFolder / path)
    if (part != ".") whole /= part;
  return whole.generic_string();
}

class PassOnLayers {
 public:
  PassOnLayers(const ClangPass& pass, const std::vector<Directive>& directives, const Layer& top)
      : pass_(pass), directives_(directives), top_(top) {
    for (const Layer* layer = &top; layer; layer = layer->below.get()) {
      messages_.insert(0, layer->messages);
      for (const Layer::File& header : layer->headers)
        if (std::string stored = storedName(header.path);
            stored != header.path && !(header.isSystem && fs::path(stored) == header.path))
          spellings_[std::move(stored)] = header.path;
    }
  }

  os::ProcessResult run() const {
    ClangPass run = pass_;
    run.preincludes.clear();
    append(run.fileFlags, layerFlags(top_));
    if (top_.directiveCount > 0)
      append(run.fileFlags,
             pluginFlags(plugin::action::skipPrefix,
                         {std::to_string(directives_[top_.directiveCount - 1].end)}));
    // Templates in the headers may ask for their file's name, as std::source_location does.
    for (const auto& [stored, spelled] : spellings_)
      if (!contains(stored, "="))
        run.fileFlags.push_back("-fmacro-prefix-map=" + stored + "=" + spelled);
    // Any such map would otherwise also strip the "./" from every file's name.
    if (std::ranges::none_of(pass_.sharedFlags, stripsDotsFromNames))
      run.fileFlags.emplace_back("-fno-file-reproducible");
    os::ProcessResult result = os::runCaptured(run.command());

    result.errors.insert(0, messages_);
    if (!result.errors.empty())
      for (const auto& [stored, spelled] : spellings_)
        result.errors = replaceAll(result.errors, stored + ":", spelled + ":");
    result.errors = withSourceLocations(result.errors, directives_, pass_.source);
    if (result.succeeded() && !pass_.dependencyFile.empty()) restoreDependencies();
    return result;
  }

 private:
  void restoreDependencies() const {
    const bool withSystem = contains(pass_.fileFlags, "-MD");
    Words files{withoutLeadingDot(pass_.source)};
    std::set<std::string> precompiled{storedName(pass_.emptySource)};
    for (const Layer* layer = &top_; layer; layer = layer->below.get()) {
      for (const Layer::File& header : layer->headers) {
        precompiled.insert(storedName(header.path));
        if (withSystem || !header.isSystem) files.push_back(withoutLeadingDot(header.path));
      }
    }
    for (const std::string& file :
         parsePrerequisites(os::readFile(pass_.dependencyFile).value_or("")))
      if (!precompiled.contains(fs::path(file).generic_string()) && !file.ends_with(".pch") &&
          !file.ends_with(prefixEnding))
        files.push_back(file);
    os::writeFile(pass_.dependencyFile, formatRule("pass", files));
  }

  static std::string withoutLeadingDot(std::string path) {
    while (path.starts_with("./")) path.erase(0, path.find_first_not_of('/', 1));
    return path;
  }

  const ClangPass& pass_;
  const std::vector<Directive>& directives_;
  const Layer& top_;
  std::string messages_;
  std::map<std::string, std::string> spellings_;
};

bool blamesLayers(const os::ProcessResult& result) {
  return std::ranges::any_of(
      Words{"precompiled file", "precompiled header", "PCH file", "AST file", ".pch'"},
      [&](const std::string& phrase) { return contains(result.errors, phrase); });
}

}  // namespace

std::optional<os::ProcessResult> runOnPrecompiledHeaders(const ClangPass& pass) {
  // A pipe can be read only once.
  if (std::ranges::any_of(pass.sharedFlags, defeatsCache) || !os::isFile(pass.source))
    return std::nullopt;
  const std::vector<Directive> directives =
      leadingDirectives(os::readFile(pass.source, longestPrefix).value_or(""));
  LayerStack stack(pass, directives);
  std::optional<os::ProcessResult> result;
  if (const LayerPointer top = stack.prepare()) {
    result = PassOnLayers(pass, directives, *top).run();
    if (!result->succeeded() && !os::interrupted() && blamesLayers(*result))
      for (const Layer* layer = top.get(); layer; layer = layer->below.get())
        store::remove(layer->key, "");
    // Only a plain run can say for sure what is wrong, if clang died or blames the layers.
    if (!result->succeeded() && (result->exitCode != 1 || blamesLayers(*result))) result.reset();
  }
  if (stack.madeAny()) store::trimToCapacity();
  return result;
}

}  // namespace reedcc
