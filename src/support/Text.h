#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reedcc {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more);
bool contains(const Words& words, std::string_view word);
bool contains(std::string_view text, std::string_view part);
bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes);
std::string join(const Words& words, std::string_view separator);
// Empty pieces are left out.
Words split(std::string_view text, char separator);
std::string trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
std::string_view withoutByteOrderMark(std::string_view text);
// Empty unless the whole text is a decimal number.
std::optional<long long> parseNumber(std::string_view text);
// The number that follows the first `marker` in `text`.
std::optional<long long> numberAfter(std::string_view text, std::string_view marker);
size_t editDistance(std::string_view left, std::string_view right);

// As a POSIX shell reads them back.
std::string shellQuote(std::string_view word);
std::string shellJoin(const Words& words);

}  // namespace reedcc
