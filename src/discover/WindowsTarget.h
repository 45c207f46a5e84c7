// What discovery adds when the programs are for Windows.
#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

// The triple in the one spelling that the rest of the driver knows. Throws Error for a kind of
// Windows program that cannot be built.
std::string canonicalTarget(const std::string& triple);
// Lets a GCC named with -ccbin choose the target and its MinGW-w64, or refuses the pair.
void reconcileWithHostCompiler(Toolchain& tools);
// Checks for MinGW-w64, and turns the toolkit's libraries into what a Windows link takes.
void adaptToWindows(Toolchain& tools, const Request& request);

}  // namespace reedcc
