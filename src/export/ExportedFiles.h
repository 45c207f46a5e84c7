// Saves exports without losing the user's work. A manifest in the project's folder holds a hash of
// each file as it was exported, since JSON files have no room for a mark of their own.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc {

using FileTexts = std::map<std::string, std::string>;  // By path within the project.

// Writes all of the files, or throws Error and writes none: unless `force` is set, that is when one
// exists that no export wrote, or that was edited since.
void saveExports(const std::string& folder, const FileTexts& files, bool force);

}  // namespace reedcc
