// Coverage, profiles and sanitizers in the host code of CUDA files. g++ may do the link, so the
// code that clang instruments must run on GCC's libraries.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

// Changes the host compilation's flags, and adds to the headers that it includes first.
void adaptToGccRuntimes(const Toolchain& tools, HostFlags& flags, Words& notes);
// Compilers name coverage files after their output, which here lies in the scratch folder.
Words coverageFlags(const Draft& draft, const Unit& unit, bool forGcc);
// Follows a host compilation whose flags came from coverageFlags.
void planCoverageNotes(Draft& draft, const Unit& unit);

}  // namespace reedcc
