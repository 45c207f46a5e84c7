#pragma once

#include "support/Text.h"

namespace reedcc {

// What a program prints about itself. The answer is kept until the program's file changes, since
// asking again would cost more than the rest of the driver. Throws Error if the program fails,
// unless it `mayFail`.
std::string probe(const Words& command, bool mayFail = false);

}  // namespace reedcc
