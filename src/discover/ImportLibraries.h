// NVIDIA's own .lib files need MSVC's runtime, so reedcc makes import libraries and keeps them.
#pragma once

#include "model/Toolchain.h"

namespace reedcc {

std::string importLibraryFolder(const std::string& toolkitRoot);
// Fills that folder, unless it is up to date. `libraryFolders` are the toolkit's own.
void makeImportLibraries(const Toolchain& tools, const Words& libraryFolders);

}  // namespace reedcc
