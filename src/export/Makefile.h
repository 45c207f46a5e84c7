#pragma once

#include "export/Project.h"

namespace reedcc {

// For GNU make 4.2 and later, with or without sh. `fileName` is what it will be saved as, and
// `reedcc` the command that starts this program. Throws Error for a name that make would misread.
std::string makefileText(const Project& project, const std::string& fileName,
                         const std::string& reedcc);
// Where that Makefile puts the first program, less the .exe that Windows adds. Empty if none.
std::string programOfMakefile(const Project& project, bool debug);

}  // namespace reedcc
