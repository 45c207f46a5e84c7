// The check in every build: the passes over one file must agree on what crosses between them.
#pragma once

#include "model/Step.h"

namespace reedcc::abi {

// Returns warnings; throws Error.
std::string compareLayouts(const step::CompareLayouts& step);

}  // namespace reedcc::abi
