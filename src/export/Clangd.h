#pragma once

#include "export/ExportedFiles.h"
#include "export/Project.h"

namespace reedcc {

// compile_commands.json and .clangd, with the clang commands that the driver plans for each source.
FileTexts clangdFiles(const Project& project);

}  // namespace reedcc
