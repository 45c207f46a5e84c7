// Reads the few tables of a DLL or a Linux library that name things. Such a file may hold hundreds
// of megabytes, so nothing else is read. Each function throws Error for a damaged file.
#pragma once

#include "support/Text.h"

namespace reedcc {

Words dllExports(const std::string& path);
// The DLLs that Windows must find before it starts a program or loads a DLL.
Words dllImports(const std::string& path);
Words elfExportedFunctions(const std::string& path);

}  // namespace reedcc
