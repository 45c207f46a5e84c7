#pragma once

#include "model/Toolchain.h"

namespace reedcc {

// Where the pieces of a toolkit lie under `folder`, in NVIDIA's, conda's or the wheels' layout.
// Empty if it has neither headers nor ptxas; otherwise a piece that is missing is left empty.
std::optional<Toolkit> locateToolkit(const std::string& folder);

}  // namespace reedcc
