// The systems that programs can be built for.
#pragma once

#include "support/Text.h"

namespace reedcc {

inline constexpr std::string_view windowsTarget = "x86_64-w64-mingw32";
// Debian's and Fedora's name for the MinGW-w64 that is built on UCRT, beside the one on msvcrt.
inline constexpr std::string_view windowsUcrtTarget = "x86_64-w64-mingw32ucrt";

inline bool isWindows(std::string_view triple) { return triple.starts_with(windowsTarget); }

}  // namespace reedcc
