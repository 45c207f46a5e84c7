// Compiler caches take the output of -E for all that shapes an object. Only one pass is printed,
// so a digest of the other passes and of the compiler itself is added to it.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Arguments: the pass to print, then any of --pass=FILE, --program=FILE, --name=FILE (only named
// in a line marker, so that ccache's direct mode watches it) and --text=TEXT.
std::string sealPreprocessed(const std::string& output, const Words& arguments);

}  // namespace reedcc
