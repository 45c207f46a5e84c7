#pragma once

#include "model/Step.h"

namespace reedcc {

// Returns warnings and notes to print. Throws Error.
std::string runStep(const Step& step);

}  // namespace reedcc
