// Link-time optimisation of device code. An object holds bitcode beside its machine code, so it
// links with or without it.
#pragma once

#include "plan/Windows.h"

namespace reedcc {

bool savesBitcode(const Draft& draft);
std::string bitcodeFileOf(const Unit& unit, const DeviceTarget& target);
void planBitcodeEmbedding(Draft& draft, const Unit& unit, const std::string& object,
                          const std::string& output);

// Compiles the bitcode of the modules on `moduleList` as one. Returns what nvlink is to link in
// place of `parts`.
NvlinkInputs planLinkTimeCompilation(Draft& draft, const std::vector<Input>& parts,
                                     const std::string& moduleList, const std::string& real,
                                     const std::string& base);

}  // namespace reedcc
