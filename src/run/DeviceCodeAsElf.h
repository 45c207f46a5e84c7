// nvlink for Linux passes over COFF without a word, so it is given ELF stand-ins that hold only
// the device code of Windows objects and archives.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Steps, which return what is to be printed. Arguments: the file.
std::string writeDeviceCodeAsElf(const std::string& output, const Words& arguments);
// Arguments: a name as -l takes it, the folders to search. Writes nothing for a library that has
// no device code or is not there. nvlink for Windows finds only NAME.lib: for such an output the
// objects stay COFF.
std::string writeLibraryForNvlink(const std::string& output, const Words& arguments);

}  // namespace reedcc
