#pragma once

#include "model/Plan.h"
#include "model/Request.h"

namespace reedcc {

// Throws Error, before any work is done, if an input is missing, or an output can't be written or
// would replace an input or another output.
void checkFiles(const Request& request, const Plan& plan);

}  // namespace reedcc
