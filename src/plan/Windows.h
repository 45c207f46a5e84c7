// What a plan does differently for a Windows target.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

std::string windowsOverlay(const Toolchain& tools);
// These three are empty for other targets.
Words windowsSourceFlags(const Toolchain& tools);
Words windowsDeviceFlags(const Draft& draft);
Words windowsLinkFlags(const Draft& draft);

// Names the archive of a library of MinGW's, for which the linker would take the DLL.
std::string windowsLinkWord(const Request& request, const std::string& word);

// `name` with the ending that Windows wants of a program or DLL, if it has none.
std::string windowsProgramName(const Draft& draft, const std::string& name);
Words windowsRuntimeLibraries(const Request& request);
void planDllPlacement(Draft& draft, const std::string& program);

// Files and flags for nvlink that stand in for these inputs and for the request's libraries.
struct NvlinkInputs {
  Words files;
  Words libraryFlags;
  Words libraryFiles;  // What those flags may find.
};
NvlinkInputs planElfStandIns(Draft& draft, const std::vector<Input>& parts,
                             const std::string& base);

}  // namespace reedcc
