#pragma once

#include "model/Toolchain.h"

namespace reedcc {

// The toolkit in `chosen` (--cuda-path), or if that is empty the first one on this machine.
// Throws Error if there is none, or it is incomplete or of a version that can't be used.
Toolkit findToolkit(const std::string& chosen, const std::string& target = {});

}  // namespace reedcc
