// What the flags behind -Xcompiler ask for that needs a library at run time.
#pragma once

#include "support/Text.h"

namespace reedcc {

bool countsArcs(const Words& flags);
bool writesCoverageNotes(const Words& flags);
bool usesGccProfile(const std::string& flag);
// The values of each -fsanitize.
Words sanitizersIn(const Words& flags);
// True for instrumentation that GCC has too, with none that only clang has.
bool suitsGccRuntimes(const Words& flags);

}  // namespace reedcc
