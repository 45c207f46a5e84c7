#pragma once

#include <string>
#include <vector>

namespace reedcc {

/// The flags, the same for host and device passes, that make clang accept what nvcc accepts.
/// They go before the user's own, which may turn a warning off or into an error.
std::vector<std::string> dialectFlags();

}  // namespace reedcc
