// What reading nvcc's command line and reading clang's have in common.
#pragma once

#include "options/Option.h"

namespace reedcc {

class ArgumentReader {
 public:
  explicit ArgumentReader(const Words& arguments);

  bool atEnd() const { return next_ == arguments_.size(); }
  const std::string& take() { return arguments_[next_++]; }
  // The next word, without taking it; empty at the end.
  std::string_view peek() const { return atEnd() ? std::string_view() : arguments_[next_]; }
  // The next word, which `flag` cannot do without.
  const std::string& takeValueOf(const std::string& flag);
  // Applies `word` if it is a row of the option table, in any spelling.
  bool applyTableOption(const std::string& word);
  // The request, with what depends on the whole command line settled.
  Request finish();

  Request request;

 private:
  void apply(const Option& option, const std::string& spelling, const std::string& value);

  const Words& arguments_;
  size_t next_ = 0;
};

// By the file's ending, in either case where that is unambiguous. Empty if it is unknown.
std::optional<InputKind> kindOfFile(const std::string& path);
bool isHeaderName(const std::string& path);
// Flags of GCC and clang whose value is the next word.
bool takesSeparateValue(std::string_view hostFlag);
// The spelling in the option table that is nearest to `word`.
std::string nearestOption(const std::string& word);

}  // namespace reedcc
