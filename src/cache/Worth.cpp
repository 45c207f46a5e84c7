#include "cache/Worth.h"

#include <set>

namespace reedcc {
namespace {

// Below this, clang reads the text faster than it loads one more layer.
constexpr size_t heavyBytes = 48 << 10;

// Estimates how much unread text an #include brings in, without running the preprocessor.
class Scale {
 public:
  Scale(const Layer& layer, const Words& includeFolders)
      : layer_(layer), folders_(includeFolders) {}

  // Adds what the #includes in `text` bring, up to heavyBytes and a little more.
  void weigh(std::string_view text, const fs::path& folder, size_t& bytes) {
    for (size_t at = 0; bytes < heavyBytes && (at = text.find("include", at)) != text.npos; ++at) {
      const size_t open = text.find_first_not_of(" \t", at + 7);
      if (open == text.npos || (text[open] != '<' && text[open] != '"')) continue;
      const std::string name(
          text.substr(open + 1, text.find_first_of(">\"\n", open + 1) - open - 1));
      if (!seen_.insert(name).second || isPrecompiled(name)) continue;
      // <cstdio> adds next to nothing to <stdio.h>.
      if (name.starts_with('c') && isPrecompiled(name.substr(1) + ".h")) continue;
      const fs::path path = findOwnHeader(name, folder);
      const auto header = os::readFile(path.generic_string(), heavyBytes);
      // What is not the project's own is a library, and those are large.
      bytes += header ? header->size() : heavyBytes;
      if (header) weigh(*header, path.parent_path(), bytes);
    }
  }

 private:
  bool isPrecompiled(const std::string& name) const {
    const std::string ending = "/" + name;
    for (const Layer* layer = &layer_; layer; layer = layer->below.get())
      for (const Layer::File& header : layer->headers)
        if (header.path.ends_with(ending) &&
            // <cuda/std/vector> is not <vector>.
            (contains(name, ".") || !contains(header.path, "/cuda/std" + ending)))
          return true;
    return false;
  }

  fs::path findOwnHeader(const std::string& name, const fs::path& beside) const {
    if (os::isFile((beside / name).generic_string())) return beside / name;
    for (const std::string& folder : folders_)
      if (os::isFile(folder + "/" + name)) return fs::path(folder) / name;
    return {};
  }

  const Layer& layer_;
  const Words& folders_;
  std::set<std::string> seen_;
};

}  // namespace

std::vector<size_t> worthwhileEnds(const std::vector<Directive>& directives, const Layer& layer,
                                   const std::string& source, const Words& includeFolders) {
  Scale scale(layer, includeFolders);
  std::vector<size_t> ends;
  size_t bytes = 0;
  for (size_t index = layer.directiveCount; index < directives.size(); ++index) {
    const Directive& directive = directives[index];
    if (directive.isInclude) scale.weigh(directive.text, fs::path(source).parent_path(), bytes);
    if (bytes < heavyBytes || !directive.closed) continue;
    ends.push_back(index + 1);
    bytes = 0;
  }
  return ends;
}

}  // namespace reedcc
