#include "cache/CachedPass.h"

#include <algorithm>
#include <map>
#include <set>

#include "cache/LayerMaking.h"
#include "cache/LayerStack.h"
#include "cache/Store.h"
#include "os/Record.h"
#include "plugin/Interface.h"
#include "support/Hash.h"
#include "support/MakeRule.h"

namespace reedcc {
namespace {

constexpr size_t longestPrefix = 256 << 10;

// These flags watch the headers being read, depend on files that the cache does not watch, or
// need state that no layer holds.
bool defeatsCache(const std::string& flag) {
  return flag == "-H" || flag == "-g3" ||
         startsWithAny(flag, {"@", "--config", "-include-pch", "-imacros", "-fmodules",
                              "-ivfsoverlay", "-Wp,-M", "-fdebug-macro", "-Wunused-macros",
                              "-Weverything", "-Wsystem-headers", "-fcoverage-mapping",
                              "-femit-all-decls", "-fkeep-static-consts", "-fkeep-persistent",
                              "-fno-eliminate-unused-debug-types", "-fms-extensions",
                              "-fms-compatibility", "-fdelayed-template-parsing"});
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
    const size_t skipped = top_.directiveCount ? directives_[top_.directiveCount - 1].end : 0;
    append(run.fileFlags, pluginFlags(plugin::action::useLayers, {std::to_string(skipped)}));
    // Templates in the headers may ask for their file's name, as std::source_location does.
    for (const auto& [stored, spelled] : spellings_)
      if (!contains(stored, "="))
        run.fileFlags.push_back("-fmacro-prefix-map=" + stored + "=" + spelled);
    // Any such map would otherwise also strip the "./" from every file's name.
    if (std::ranges::none_of(pass_.sharedFlags, stripsDotsFromNames))
      run.fileFlags.emplace_back("-fno-file-reproducible");
    os::ProcessResult result = os::runCaptured(run.command());

    result.errors = joinMessages(messagesUpTo(&top_), asWithoutLayers(result.errors));
    if (result.succeeded() && !pass_.dependencyFile.empty()) restoreDependencies();
    return result;
  }

 private:
  std::string asWithoutLayers(std::string messages) const {
    if (messages.empty()) return messages;
    for (const auto& [stored, spelled] : spellings_)
      messages = replaceAll(messages, stored + ":", spelled + ":");
    return withSourceLocations(messages, directives_, pass_.source);
  }

  std::string messagesUpTo(const Layer* layer) const {
    if (!layer) return {};
    return joinMessages(messagesUpTo(layer->below.get()), asWithoutLayers(layer->messages));
  }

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
  std::map<std::string, std::string> spellings_;
};

bool blamesLayers(const os::ProcessResult& result) {
  return std::ranges::any_of(
      Words{"precompiled file", "precompiled header", "PCH file", "AST file", ".pch'"},
      [&](const std::string& phrase) { return contains(result.errors, phrase); });
}

// What the plugin printed behind `marker`, or empty.
std::string conflictOf(const os::ProcessResult& result, std::string_view marker) {
  const size_t at = result.errors.find(marker);
  if (result.succeeded() || at == std::string::npos) return {};
  const size_t start = at + marker.size();
  return result.errors.substr(start, result.errors.find('\n', start) - start);
}

std::string conflictWithEarlyInstantiation(const os::ProcessResult& result) {
  if (!result.succeeded() && contains(result.errors, "' after instantiation"))
    return "a template is specialized after its use";
  return conflictOf(result, plugin::conflict::early);
}

// Finding a conflict again is cheap, unless the source reads more headers on the way to it. So the
// record of one lasts while those stay the same. Empty if there are none.
std::string conflictRecord(const ClangPass& pass, const std::vector<Directive>& directives,
                           const Layer& top) {
  const std::string source = os::readFile(pass.source).value_or("");
  const size_t start = top.directiveCount ? directives[top.directiveCount - 1].end : 0;
  Words includes = split(source.substr(std::min(start, source.size())), '\n');
  std::erase_if(includes, [](const std::string& line) {
    return !contains(line, "#") || !contains(line, "include");
  });
  if (includes.empty()) return {};
  append(includes, {top.precompiled.path, os::realPath(pass.source)});
  return store::pathOf(hashWords(includes), "conflict");
}

std::optional<os::ProcessResult> runOnStack(const ClangPass& pass,
                                            const std::vector<Directive>& directives,
                                            LayerStack& stack, Explanation& explanation) {
  for (LayerPointer top = stack.prepare();
       top && !stack.needsOtherReading() && !os::interrupted();) {
    const std::string record = top->instantiated ? conflictRecord(pass, directives, *top) : "";
    std::string early = join(os::readRecord(record).value_or(Words{}), "");
    os::ProcessResult result;
    if (early.empty()) {
      result = PassOnLayers(pass, directives, *top).run();
      if (top->instantiated) early = conflictWithEarlyInstantiation(result);
      if (!early.empty() && !record.empty()) os::tryWriteRecord(record, {early});
    }
    const std::string messages = conflictOf(result, plugin::conflict::messages);
    if (!early.empty()) {
      explanation.add("not reused: the instantiations that the headers ask for, since " + early);
      top = stack.withoutInstantiations(*top);
    } else if (!messages.empty()) {
      explanation.add("not reused: " + stack.describe(*top) + ", since " + messages);
      top = top->below;
    } else if (result.succeeded() || (result.exitCode == 1 && !blamesLayers(result))) {
      stack.explainUse(*top);
      return result;
    } else {
      // Only a plain run can say for sure what is wrong.
      explanation.add("not reused: anything, since clang failed on the precompiled headers");
      for (; top && !os::interrupted() && blamesLayers(result); top = top->below)
        discardLayer(*top);
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<os::ProcessResult> runOnPrecompiledHeaders(const ClangPass& pass,
                                                         Explanation& explanation) {
  if (const auto flag = std::ranges::find_if(pass.sharedFlags, defeatsCache);
      flag != pass.sharedFlags.end()) {
    explanation.add("not cached: " + *flag + " needs the headers to be read");
    return std::nullopt;
  }
  if (!os::isFile(pass.source)) {
    explanation.add("not cached: the source is no regular file, and can be read only once");
    return std::nullopt;
  }
  const std::vector<Directive> directives =
      leadingDirectives(os::readFile(pass.source, longestPrefix).value_or(""));
  for (const std::optional<Reading>& reading :
       {Reading::inCommon(pass, directives), std::optional(Reading::asWritten(pass, directives))}) {
    if (!reading) continue;
    LayerStack stack(pass, *reading, explanation);
    auto result = runOnStack(pass, reading->directives, stack, explanation);
    if (stack.madeAny()) store::trimToCapacity();
    if (!stack.needsOtherReading()) return result;
  }
  return std::nullopt;
}

}  // namespace reedcc
