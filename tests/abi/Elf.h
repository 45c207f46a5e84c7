// The little of cubins and objects that linking and launching depend on.
#pragma once

#include <map>
#include <string>

namespace reedcc::suite {

// For each kernel, the offset and size of each parameter. For each variable, its memory, size and
// initial bytes.
std::map<std::string, std::string> describeCubin(const std::string& path);

// The functions and variables that a host object offers to others.
std::map<std::string, std::string> describeObject(const std::string& path);

}  // namespace reedcc::suite
