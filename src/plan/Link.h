// From objects to programs and libraries. `parts` are objects, archives, cubins and linker flags.
#pragma once

#include "plan/Draft.h"

namespace reedcc {

// In the order in which they are searched.
Words libraryFoldersOf(const Draft& draft);
bool isSharedLibrary(const std::string& path);

// Makes an object, or under -cubin and -fatbin a file of that kind.
void planDeviceLink(Draft& draft, const std::vector<Input>& parts, const std::string& base,
                    const std::string& output, bool onlyForLinker);
void planHostLink(Draft& draft, const std::vector<Input>& parts, const std::string& output);
// The objects join those that `destination` holds already, as with nvcc.
void planArchive(Draft& draft, const std::vector<Input>& parts, const std::string& destination);

}  // namespace reedcc
