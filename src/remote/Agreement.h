// What a client and a worker both work out. The worker's result counts only where they agree.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Of clang together with reedcc's plugin, or of ptxas.
std::string identityOfTool(const std::string& program, bool isClang);

// The files that a command of `clang -cc1` reads as source, by the names that it uses. Empty if it
// cannot be preprocessed. The list is made in `scratch`.
Words scanHeaders(Words command, const std::string& scratch);

}  // namespace reedcc
