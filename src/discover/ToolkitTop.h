#pragma once

#include "model/Toolchain.h"

namespace reedcc {

// The folder that build systems are to take for the toolkit: one with include/, and with lib/ or
// lib64/ holding libNAME.so. The wheels have no such folder, so one is made of links for them.
std::string toolkitTop(const Toolkit& toolkit);

}  // namespace reedcc
