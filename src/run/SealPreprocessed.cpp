#include "run/SealPreprocessed.h"

#include <set>

#include "os/Files.h"
#include "run/StepInput.h"
#include "support/Error.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// Takes the quoted paths out of the line markers. A cache makes paths relative where it sees
// them, which it cannot do inside a digest.
std::string withoutPaths(std::string_view text, std::set<std::string>& paths) {
  std::string rest;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const size_t quote = line.starts_with("# ") ? line.find('"') : line.npos;
    if (quote != line.npos) paths.emplace(line.substr(quote, line.rfind('"') + 1 - quote));
    rest += line.substr(0, quote);
    text.remove_prefix(line.size());
  }
  return rest;
}

std::string quoted(const std::string& path) {
  return '"' + replaceAll(replaceAll(path, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

std::string perform(const step::SealPreprocessed& step) {
  std::string text = contentsOf(step.printed);
  std::set<std::string> named, unnamed;
  withoutPaths(text, named);
  Words parts{step.toolkitVersion};
  for (const std::string& file : step.others)
    parts.push_back(withoutPaths(contentsOf(file), unnamed));
  for (const std::string& program : step.programs) parts.push_back(contentsOf(program));
  for (const std::string& file : step.watchedFiles) unnamed.insert(reedcc::quoted(file));
  // Without line markers, as under -P, the output is not for ccache's direct mode.
  for (const std::string& path : unnamed)
    if (!named.empty() && !named.contains(path)) text += "# 1 " + path + "\n";
  os::writeFile(step.output, text + "/* reedcc digest " + hashWords(parts) + " */\n");
  return {};
}

}  // namespace reedcc
