#include "cache/LayerMaking.h"

#include <algorithm>

#include "cache/Store.h"
#include "os/Process.h"
#include "plugin/Interface.h"

namespace reedcc {
namespace {

// Without a pragma of its own, a layer would take its severities from the layers above it.
constexpr char prefixEnd[] = R"(#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpch-date-time"
#pragma clang diagnostic pop
static_assert(1, "The prefix ends here.");
)";

// What clang says of its flags, it says again in the run that uses the layer.
std::string messagesAboutHeaders(const std::string& errors) {
  std::string messages;
  for (const std::string& line : split(errors, '\n'))
    if (!startsWithAny(line, {"warning: ", "clang++: ", "clang: "})) messages += line + "\n";
  return messages;
}

size_t firstDirective(const Layer& layer) { return layer.below ? layer.below->directiveCount : 0; }

// The number of directives that end by the line at `offset` in the layer's own text.
size_t directivesUpTo(size_t offset, const std::vector<Directive>& directives, const Layer& layer) {
  size_t count = firstDirective(layer);
  while (count + 1 < layer.directiveCount &&
         prefixText(directives, firstDirective(layer), count + 1).size() <= offset)
    ++count;
  return count;
}

// False if the trace is not whole.
bool readTrace(const std::string& trace, const LayerOrder& order, Layer& layer) {
  namespace entry = plugin::trace;
  const std::map<char, Layer::Verdict> verdicts{
      {entry::made, Layer::Verdict::Made},
      {entry::unfit, Layer::Verdict::Unfit},
      {entry::noChaining, Layer::Verdict::NoChaining},
      {entry::noInstantiation, Layer::Verdict::NoInstantiation}};
  std::map<std::string, Words> missing;
  bool isWhole = false;
  for (const std::string& whole : split(trace, '\0')) {
    const char kind = whole[0];
    const std::string text = whole.substr(1);
    const auto number = [&] { return std::strtoull(text.c_str(), nullptr, 10); };
    if (kind == entry::identifier) {
      layer.identifiers.push_back(identifierHash(text));
    } else if (kind == entry::userHeader || kind == entry::systemHeader) {
      layer.headers.push_back({.path = text.substr(text.find(' ') + 1),
                               .isSystem = kind == entry::systemHeader,
                               .hash = number()});
    } else if (kind == entry::missingFile || kind == entry::missingFolder) {
      const fs::path path =
          fs::path(text).has_filename() ? fs::path(text) : fs::path(text).parent_path();
      missing[path.has_parent_path() ? path.parent_path().generic_string() : "."].push_back(
          path.filename().string() + (kind == entry::missingFolder ? "/" : ""));
    } else if (kind == entry::headerName) {
      layer.headerNames.push_back(text);
    } else if (kind == entry::searchFolder) {
      layer.searchFolders.push_back(text);
    } else if (kind == entry::readMacro) {
      layer.readMacros.push_back(order.macros.at(text));
    } else if (kind == entry::pending) {
      layer.pendingInstantiations += number();
    } else if (kind == entry::lastFitOffset) {
      layer.fitCount = directivesUpTo(number(), order.directives, layer);
    } else if (verdicts.contains(kind)) {
      layer.verdict = verdicts.at(kind);
      layer.reason = text;
      isWhole = true;
    }
  }
  std::ranges::sort(layer.identifiers);
  for (auto& [folder, names] : missing) layer.negativeLookups.push_back({folder, std::move(names)});
  return isWhole && trace.ends_with('\0');
}

}  // namespace

bool precompile(const LayerOrder& order, Layer& layer) {
  const ClangPass& pass = order.pass;
  if (layer.below) {
    layer.readMacros = layer.below->readMacros;
    layer.pendingInstantiations = layer.below->pendingInstantiations;
  }
  // A new name each time, so that a layer above can't be put on another than it was made for.
  const std::string path = store::pathOf(layer.key, os::randomName() + ".pch");
  const os::TemporaryFolder scratch;
  const std::string text = scratch.path() + "/prefix", trace = scratch.path() + "/trace";
  os::writeFile(
      text, prefixText(order.directives, firstDirective(layer), layer.directiveCount) + prefixEnd);
  const auto first = order.directives.begin();
  const bool local = std::any_of(first, first + ptrdiff_t(layer.directiveCount), dependsOnFolder);
  const fs::path name =
      fs::path(local ? pass.source : path).replace_filename(layer.key + prefixEnding);

  Words arguments{trace, text, name.generic_string(), order.progressFile,
                  layer.instantiated ? "1" : "0"};
  for (const auto& [macro, flag] : order.macros)
    if (!contains(layer.readMacros, flag)) arguments.push_back(macro);
  ClangPass run{.sharedFlags = order.flags,
                .preincludes = layer.below ? Words{} : pass.preincludes,
                .fileFlags = {"-fsyntax-only", "-fno-temp-file", "-Xclang", "-emit-pch", "-Xclang",
                              "-fno-pch-timestamp", "-Xclang", "-o", "-Xclang", path},
                .source = pass.emptySource};
  if (layer.below) append(run.fileFlags, layerFlags(*layer.below));
  append(run.fileFlags, pluginFlags(plugin::action::makeLayer, arguments));
  const os::ProcessResult result = os::runCaptured(run.command());

  const bool judged = readTrace(os::readFile(trace).value_or(""), order, layer);
  if (judged && layer.usable() && result.succeeded()) {
    layer.precompiled.path = path;
    layer.messages = messagesAboutHeaders(result.errors);
    return true;
  }
  store::remove(path);
  return judged && !layer.usable();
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

}  // namespace reedcc
