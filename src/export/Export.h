#pragma once

#include "export/ExportedFiles.h"
#include "export/Project.h"

namespace reedcc {

inline const Words exportFormats{"make", "devcpp", "vscode", "compile-commands"};

// The files of one format, with those of the formats that it stands on.
FileTexts exportFiles(const Project& project, const std::string& format,
                      const std::string& makefile);

}  // namespace reedcc
