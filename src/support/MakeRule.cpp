#include "support/MakeRule.h"

namespace reedcc {

Words parsePrerequisites(std::string_view rule) {
  const size_t colon = rule.find(": ");
  if (colon == std::string_view::npos) return {};
  Words files(1);
  for (size_t at = colon + 2; at < rule.size() && rule[at] != '\n'; ++at) {
    const std::string_view rest = rule.substr(at);
    if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
      at += rest.find('\n');
      files.emplace_back();
    } else if (startsWithAny(rest, {"\\ ", "\\#", "$$"})) {
      files.back() += rule[++at];
    } else if (rest[0] == ' ' || rest[0] == '\r') {
      files.emplace_back();
    } else {
      files.back() += rest[0];
    }
  }
  std::erase(files, "");
  return files;
}

std::string escapeForMake(std::string_view path) {
  return replaceAll(replaceAll(replaceAll(path, "$", "$$"), " ", "\\ "), "#", "\\#");
}

std::string formatRule(const std::string& target, const Words& files, bool phonyTargets) {
  Words escaped;
  for (const std::string& file : files) escaped.push_back(escapeForMake(file));
  // Only make wants phony targets. It has no escape for these letters, but a wildcard matches them.
  if (phonyTargets)
    for (std::string& file : escaped)
      for (const char* syntax : {";", "=", "|"}) file = replaceAll(file, syntax, "?");
  // CMake's FindCUDA looks for the blank before the colon that nvcc writes.
  std::string text = target + " : " + join(escaped, " \\\n    ") + "\n";
  for (size_t index = 1; phonyTargets && index < escaped.size(); ++index)
    text += "\n" + escaped[index] + ":\n";
  return text;
}

}  // namespace reedcc
