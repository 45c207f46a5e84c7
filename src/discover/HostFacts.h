#pragma once

#include "model/Request.h"
#include "model/Toolchain.h"

namespace reedcc {

// Fills in `tools.host.openMpHeader` and `tools.host.flagsUnknownToClang`.
void addHostFacts(Toolchain& tools, const Request& request);

}  // namespace reedcc
