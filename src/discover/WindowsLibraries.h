// NVIDIA's libraries, as a Windows program names them.
#pragma once

#include "support/Text.h"

namespace reedcc {

struct WindowsLibrary {
  std::string name;  // As in -lcudart.
  std::string dll;   // "cudart64_13.dll"
  std::string file;  // That DLL, or the Linux library that stands in for it.
};

// Empty unless the file is one of the toolkit's libraries, for either system.
std::optional<WindowsLibrary> windowsLibraryFor(const std::string& file);
std::vector<WindowsLibrary> windowsLibrariesIn(const Words& folders);
// Where a Windows toolkit keeps its DLLs; none for a Linux toolkit.
Words dllFolders(const std::string& toolkitRoot);

}  // namespace reedcc
