#pragma once

#include "export/ExportedFiles.h"
#include "export/Project.h"

namespace reedcc {

// The files of .vscode/. The tasks run CMake for a CMake build, and else `makefile`.
FileTexts vsCodeFiles(const Project& project, const std::string& makefile);

}  // namespace reedcc
