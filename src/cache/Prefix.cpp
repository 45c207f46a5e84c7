#include "cache/Prefix.h"

#include <algorithm>
#include <sstream>
#include <utility>

namespace reedcc {
namespace {

constexpr size_t npos = std::string_view::npos;
const std::string included = "In file included from ";
constexpr size_t maxDirectives = 512;
// File names for lines of a prefix, which count directives or the source's own lines.
constexpr std::string_view byPosition = "<reedcc directive>", byLine = "<reedcc source>";

// The end of the line at `start`, with the lines that backslashes join to it.
size_t endOfLogicalLine(std::string_view source, size_t start) {
  for (size_t end = start; (end = source.find('\n', end)) != npos;) {
    const std::string_view line = source.substr(start, ++end - start);
    if (!line.ends_with("\\\n") && !line.ends_with("\\\r\n")) return end;
  }
  return npos;
}

bool hasOddities(std::string_view text) {
  for (size_t at = 0; (at = text.find('\r', at)) != npos; ++at)
    if (text.substr(at, 2) != "\r\n") return true;
  return contains(text, "?\?/") || contains(text, "\\ \n") || contains(text, "\\ \r") ||
         contains(text, "\\\t") || text.find('\0') != npos;
}

// The end of the comments and blanks that fill the lines from `start`; npos if there is more, or
// if clang might warn of them.
size_t endOfBlankLines(std::string_view source, size_t start) {
  for (size_t at = start; (at = source.find_first_not_of(" \t\r", at)) != npos;) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\n') return at + 1;
    if (rest.starts_with("//")) {
      const size_t end = endOfLogicalLine(source, at);
      return end == source.find('\n', at) + 1 ? end : npos;
    }
    const size_t close = rest.find("*/", 2);
    if (!rest.starts_with("/*") || close == npos) return npos;
    const std::string_view inside = rest.substr(2, close - 1);
    if (contains(inside, "/*") || contains(inside, "*\\")) return npos;
    at += close + 2;
  }
  return npos;
}

std::string directiveName(std::string_view text) {
  const size_t hash = text.find_first_not_of(" \t");
  if (hash == npos || text[hash] != '#') return {};
  text.remove_prefix(text.find_first_not_of(" \t", hash + 1));
  return std::string(text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_")));
}

bool isSelfContained(std::string_view text) {
  const size_t comment = text.rfind("/*");
  return (comment == npos || text.find("*/", comment + 2) != npos) && !contains(text, "R\"") &&
         !contains(text, "__FILE");
}

// Empty unless the line is the first of a message or a note.
std::string fileOfMessage(const std::string& line) {
  const size_t end =
      std::min({line.find(": warning: "), line.find(": error: "), line.find(": note: "),
                line.find(": fatal error: "), line.find(": remark: ")});
  if (end == npos || line.starts_with(' ')) return {};
  return line.substr(0, line.find_last_not_of("0123456789:", end) + 1);
}

}  // namespace

std::string joinMessages(const std::string& earlier, const std::string& later) {
  std::string lastFile, lastStack, stack;
  for (const std::string& line : split(earlier, '\n')) {
    if (line.starts_with(included)) stack += line + "\n";
    const std::string file = fileOfMessage(line);
    if (file.empty()) continue;
    // clang prints no stack for a note.
    if (!stack.empty() || file != lastFile) lastStack = std::exchange(stack, {});
    lastFile = file;
  }
  size_t start = 0;
  while (later.compare(start, included.size(), included) == 0 && later.find('\n', start) != npos)
    start = later.find('\n', start) + 1;
  const bool isRepeat =
      fileOfMessage(later.substr(start, later.find('\n', start) - start)) == lastFile &&
      (lastStack.empty() || lastStack == later.substr(0, start));
  return earlier + later.substr(isRepeat ? start : 0);
}

std::vector<Directive> leadingDirectives(std::string_view source) {
  static const Words plain = split("include define undef error elif else", ' ');
  std::vector<Directive> directives;
  size_t line = 1, depth = 0;
  for (size_t at = source.size() - withoutByteOrderMark(source).size(), end = 0;
       directives.size() < maxDirectives; at = end) {
    end = endOfBlankLines(source, at);
    const bool blank = end != npos;
    if (!blank) end = endOfLogicalLine(source, at);
    if (end == npos) break;
    const std::string_view text = source.substr(at, end - at);
    if (hasOddities(text)) break;
    if (!blank) {
      const std::string name = directiveName(text);
      if (name == "if" || name == "ifdef" || name == "ifndef")
        ++depth;
      else if (name == "endif" && depth > 0)
        --depth;
      else if (!contains(plain, name))
        break;
      if (!isSelfContained(text)) break;
      directives.push_back(
          {replaceAll(text, "\r\n", "\n"), line, name == "include", end, depth == 0});
    }
    line += size_t(std::ranges::count(text, '\n'));
  }
  return directives;
}

std::string prefixText(const std::vector<Directive>& directives, size_t first, size_t last) {
  std::string text;
  const auto claimLine = [&](size_t line, std::string_view file) {
    text += "#line " + std::to_string(line) + " \"" + std::string(file) + "\"\n";
  };
  for (size_t index = first; index < last; ++index) {
    const Directive& directive = directives[index];
    if (index == 0 || directives[index - 1].closed) {
      // Messages quote a macro's definition with its line number, so that must be the true one.
      if (directive.isInclude)
        claimLine(index + 1, byPosition);
      else
        claimLine(directive.line, byLine);
    } else {
      // A #line would be skipped with the rest of a false #if.
      const Directive& before = directives[index - 1];
      text.append(directive.line - before.line - size_t(std::ranges::count(before.text, '\n')),
                  '\n');
    }
    text += directive.text;
  }
  return text;
}

std::string withSourceLocations(const std::string& messages,
                                const std::vector<Directive>& directives,
                                const std::string& source) {
  std::string result, includeStack;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    const std::string lead = line.starts_with(included) ? included : "";
    const size_t marker = std::min(line.find(byPosition), line.find(byLine));
    // clang takes a layer to be included from the file above it, which is no part of the source.
    if (marker != npos || line.starts_with(lead + "<built-in>:")) includeStack.clear();
    if (marker != npos) {
      std::string place = line.substr(line.find('>', marker) + 1);
      const auto position = size_t(numberAfter(line, std::string(byPosition) + ":").value_or(0));
      if (position > 0 && position <= directives.size())
        place.replace(1, std::to_string(position).size(),
                      std::to_string(directives[position - 1].line));
      line = lead + source + place;
    }
    includeStack += line + "\n";
    if (lead.empty()) result += std::exchange(includeStack, {});
  }
  return result + includeStack;
}

bool dependsOnFolder(const Directive& directive) {
  return contains(directive.text, "\"") || !directive.isInclude || !contains(directive.text, "<");
}

}  // namespace reedcc
