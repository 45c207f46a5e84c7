// The check in every build: the passes over one file must agree on what crosses between them.
#pragma once

#include "support/Text.h"

namespace reedcc::abi {

// A built-in step. Arguments: error or warning, --warnings or --no-warnings, each device pass's
// file BASE.ARCHITECTURE.layouts, the host's. Returns warnings; throws Error.
std::string compareLayouts(const std::string& stamp, const Words& arguments);

}  // namespace reedcc::abi
