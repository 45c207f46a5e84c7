// The directives at the top of a source file, which a precompiled header can stand in for.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Ends the name of the file that clang takes a prefix to be in.
inline constexpr char prefixEnding[] = ".reedcc-prefix";

struct Directive {
  std::string text;
  size_t line;
  bool isInclude;
  size_t end;   // The offset of the next line.
  bool closed;  // Whether every #if up to here has ended.
};

// Stops at the first token of code, and at anything that it can't be sure to read as clang does.
std::vector<Directive> leadingDirectives(std::string_view source);

// Directives `first` up to `last` as a header. Files that start with the same #includes get the
// same text, whatever comments stand between them.
std::string prefixText(const std::vector<Directive>& directives, size_t first, size_t last);
// Turns the places in such a header that clang's messages name into places in the source.
std::string withSourceLocations(const std::string& messages,
                                const std::vector<Directive>& directives,
                                const std::string& source);
// As one run of clang would have printed them: it leaves out a stack of includes that has not
// changed since its last message.
std::string joinMessages(const std::string& earlier, const std::string& later);
// Whether the directive might mean something else in a file in another folder.
bool dependsOnFolder(const Directive& directive);

}  // namespace reedcc
