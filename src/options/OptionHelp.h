#pragma once

#include <string>

namespace reedcc {

// The option table, for --help and as the page docs/options.md.
std::string optionsAsText();
std::string optionsAsMarkdown();

}  // namespace reedcc
