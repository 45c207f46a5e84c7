// A -D belongs to the key of a layer only if a header in it reads that macro.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc {

// From a macro's name to its flag.
using MacroFlags = std::map<std::string, std::string>;

// Takes those -D flags out of `flags` that mean the same wherever they stand, and whose reading the
// plugin can see. The rest are part of every key.
MacroFlags takeMacroFlags(Words& flags);

// clang numbers the flags as lines of a file, which in a layer are those of the compile that made
// it. The numbers tell the user nothing, so all become 1.
std::string withoutCommandLineNumbers(const std::string& messages);

}  // namespace reedcc
