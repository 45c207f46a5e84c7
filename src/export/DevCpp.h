#pragma once

#include "export/ExportedFiles.h"
#include "export/Project.h"

namespace reedcc {

// A Dev-C++ project that leaves all of the building to `makefile`. `reedcc` is the command that
// starts this program.
FileTexts devCppFiles(const Project& project, const std::string& makefile,
                      const std::string& reedcc);

}  // namespace reedcc
