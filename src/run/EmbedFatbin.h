#pragma once

#include <string>

namespace reedcc {

// The object with `fatbin` in place of the placeholder that its host pass was compiled with.
// An object that registers no device code has none, and is returned as it is. Throws Error.
std::string embedFatbin(std::string object, const std::string& fatbin);

}  // namespace reedcc
