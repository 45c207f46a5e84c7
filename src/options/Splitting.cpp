#include "options/Splitting.h"

#include <utility>

#include "support/Error.h"

namespace reedcc {
namespace {

bool isOneOf(char letter, std::string_view letters) { return contains(letters, {&letter, 1}); }

bool escapes(std::string_view text, size_t at, std::string_view letters) {
  return text[at] == '\\' && at + 1 < text.size() && isOneOf(text[at + 1], letters);
}

}  // namespace

Words splitWords(std::string_view text, const std::string& where) {
  Words words;
  std::string word;
  bool started = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!quote && escapes(text, at, "\r\n")) continue;
    if (!quote && isOneOf(letter, " \t\r\n")) {
      if (std::exchange(started, false)) words.push_back(std::exchange(word, {}));
      continue;
    }
    started = true;
    if (quote != '\'' && escapes(text, at, quote ? "\"\\$`" : "\"'\\$` "))
      word += text[++at];
    else if (quote ? letter == quote : isOneOf(letter, "\"'"))
      quote = quote ? 0 : letter;
    else
      word += letter;
  }
  if (quote)
    throw Error{.cause = "a " + std::string(1, quote) + " is never closed in " + where,
                .fix = "close it, or put a backslash before it"};
  if (started) words.push_back(word);
  return words;
}

Words splitList(std::string_view text) {
  Words values(1);
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (escapes(text, at, ",\"'")) {
      values.back() += text[++at];
    } else if (text[at] == ',' && !quoted) {
      values.emplace_back();
    } else {
      quoted ^= text[at] == '"';
      values.back() += text[at];
    }
  }
  std::erase(values, "");
  return values;
}

}  // namespace reedcc
