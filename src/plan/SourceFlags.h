// The flags with which compilers read the user's sources.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

// clang, and everything that shapes one pass over a CUDA file, except the file's own names.
// `target` is ignored for the host side.
Words cudaPassFlags(const Draft& draft, Side side, const DeviceTarget& target);
// The host compiler, and its flags for a C or C++ file.
Words hostCompilerFlags(const Draft& draft, InputKind language);
// What makes clang build for the target's system, with the host compiler's C++ library.
Words clangSystemFlags(const Toolchain& tools);
// The include folders that every CUDA pass may have, whatever the project.
Words libraryFolders(const Toolchain& tools);
// The newest version of PTX that the toolkit reads, and the one that clang writes: 90 for 9.0.
int toolkitPtxVersion(const Toolkit& toolkit);
int clangPtxVersion(const Toolkit& toolkit);

}  // namespace reedcc
