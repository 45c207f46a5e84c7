// The jobs that reedcc does itself. Each is also a command, so that --dryrun's lines can be run.
#pragma once

#include "support/Text.h"

namespace reedcc {

// `arguments` are NAME OUTPUT OPTIONS… INPUTS…. Returns warnings to print; throws Error.
std::string runStep(const Words& arguments);

}  // namespace reedcc
