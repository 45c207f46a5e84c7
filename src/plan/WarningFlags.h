// Which of clang's warnings are on. Source that is clean under nvcc and GCC must be clean here, so
// all start off, and only those with a counterpart there come on.
#pragma once

#include "plan/SemanticFlags.h"
#include "support/Text.h"

namespace reedcc {

// What nvcc or GCC reports unasked.
Words defaultWarnings(Side side);

// clang's flags for one of GCC's. Most are their own translation.
Words translateWarningFlag(const std::string& flag);

}  // namespace reedcc
