// The files that reedcc caches: a list of fields behind a checksum. Losing one costs only time.
#pragma once

#include "support/Text.h"

namespace reedcc::os {

// The part of the cache folder that holds this version of the format.
std::string recordFolder();
// Empty if the file is missing or damaged.
std::optional<Words> readRecord(const std::string& path);
// False if the disk is full or the folder is read-only.
bool tryWriteRecord(const std::string& path, const Words& fields);

}  // namespace reedcc::os
