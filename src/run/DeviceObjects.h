// The objects of a link that hold relocatable device code.
#pragma once

#include <set>

#include "support/Text.h"

namespace reedcc {

// The bytes of the object, or of each member of the archive. Throws Error.
Words objectsWithDeviceCode(const std::string& path);

// The modules in a list that nvlink has written. Throws Error.
std::set<std::string> listedModuleIds(const std::string& path);

// An ELF object with nothing else, which is all that nvlink needs.
std::string deviceCodeAsElf(std::string_view object);

// The archive or import library that -l names. Empty if there is none.
std::string findLibrary(const std::string& name, const Words& folders, bool forWindows);

}  // namespace reedcc
