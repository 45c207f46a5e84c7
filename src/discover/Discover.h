#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

// The folder above reedcc's bin/, in the build tree or installed.
std::string installPrefix();
// Whether this is the driver, under any of its names.
bool isOwnProgram(const std::string& program);
// Finds everything that the request may need. Throws Error for the first piece that is missing.
// What -ccbin or NVCC_CCBIN names; empty if neither does.
std::string chosenHostCompiler(const Request& request);
Toolchain discoverToolchain(const Request& request);

}  // namespace reedcc
