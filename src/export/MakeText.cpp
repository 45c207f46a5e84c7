#include "export/MakeText.h"

#include <algorithm>

#include "export/Names.h"
#include "support/Error.h"

namespace reedcc {
namespace {

bool hasAnyOf(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

void refuseControlCharacters(const std::string& word) {
  if (std::ranges::any_of(word, [](unsigned char letter) { return letter < ' '; }))
    throw Error{.cause = "a Makefile cannot hold the tab or line break in " + shellQuote(word),
                .fix = "take it out"};
}

void checkFileName(const std::string& path, std::string_view alsoRefused) {
  refuseControlCharacters(path);
  const bool hasDrive = path.size() > 2 && path.substr(1, 2) == ":/";
  size_t at =
      path.find_first_of(std::string(":;=|*?[]\\\"`") + std::string(alsoRefused), hasDrive ? 2 : 0);
  // make would read a home folder, a member of an archive, or a group of targets.
  if (startsWithAny(path, {"~", " "})) at = 0;
  if (path.ends_with(')') || path.ends_with(' ') || path.ends_with('&')) at = path.size() - 1;
  if (at != std::string::npos)
    throw Error{.cause = "make would read the '" + path.substr(at, 1) + "' in the file name " +
                         path + " as syntax",
                .fix = "rename the file"};
}

// make on Windows reads Makefiles in a code page, and starts some commands through a batch file.
bool reachesWindowsPrograms(const std::string& word) {
  return isAscii(word) && !hasAnyOf(word, "%`") && !contains(word, "\\\\") &&
         !contains(word, "\\$") && !contains(word, "\\\"") && !word.ends_with('\\') &&
         !(contains(word, "\"") && hasAnyOf(word, "&|<>^"));
}

}  // namespace

bool isPlainWord(std::string_view word) {
  return !word.empty() && plainName(word, "+,-./:=@") == word;
}

bool isPlainPath(std::string_view path) { return plainName(path, "+-./:=@~") == path; }

std::string MakeText::literal(const std::string& text) {
  usesHash_ |= contains(text, "#");
  return replaceAll(replaceAll(text, "$", "$$"), "#", "$(HASH)");
}

// Double quotes, and \" within them, mean the same to sh and to a Windows program.
std::string MakeText::quoted(const std::string& word) {
  refuseControlCharacters(word);
  if (isPlainWord(word)) return word;
  if (notForWindows_.empty() && !reachesWindowsPrograms(word)) notForWindows_ = literal(word);
  std::string text = "\"";
  for (size_t at = 0; at < word.size(); ++at) {
    const std::string letter = word.substr(at, 1);
    const bool beforeSyntax = at + 1 == word.size() || hasAnyOf(word.substr(at + 1, 1), "\\\"`$");
    if (hasAnyOf(letter, "\"`") || (letter == "\\" && beforeSyntax)) text += '\\';
    usesDollar_ |= letter == "$";
    text += letter == "$" ? "$(DOLLAR)" : literal(letter);
  }
  return text + '"';
}

std::string MakeText::command(const Words& words) {
  Words texts;
  for (const std::string& word : words) texts.push_back(quoted(word));
  return join(texts, " ");
}

std::string MakeText::program(const std::string& path) {
  const std::string before = notForWindows_;
  std::string text = quoted(path);
  notForWindows_ = before;
  return text;
}

std::string MakeText::prerequisite(const std::string& path) {
  checkFileName(path, "");
  return replaceAll(literal(path), " ", "\\ ");
}

std::string MakeText::outputName(const std::string& path) {
  checkFileName(path, "$%");
  if (notForWindows_.empty() && !isAscii(path)) notForWindows_ = literal(path);
  return literal(path);
}

std::string MakeText::definitions() const {
  std::string text;
  if (usesHash_) text += "HASH := \\#\n";
  if (usesDollar_) text += "DOLLAR := $(if $(WINDOWS_SHELL),,\\)$$\n";
  if (!notForWindows_.empty())
    text += "ifdef WINDOWS_SHELL\n  AWKWARD := '" + notForWindows_ +
            "'\n  $(error make on Windows cannot pass $(AWKWARD) to a program; change it, or "
            "build with CMake)\nendif\n";
  return text;
}

}  // namespace reedcc
