// The ways in which one piece of text holds several words.
#pragma once

#include "support/Text.h"

namespace reedcc {

// As a shell splits, with quotes and backslashes and no expansion. A backslash stays unless it is
// before a quote, a blank or another backslash, so Windows paths survive. `where` is for errors.
Words splitWords(std::string_view text, const std::string& where);
// As nvcc splits a value at commas: quotes protect them and are kept; \, \" and \' are escapes.
Words splitList(std::string_view text);

}  // namespace reedcc
