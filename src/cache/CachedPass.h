#pragma once

#include "cache/Explanation.h"
#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Runs the pass on precompiled headers, and makes its messages and dependency file read as they
// would without them. Empty if the pass has to be run plainly.
std::optional<os::ProcessResult> runOnPrecompiledHeaders(const ClangPass& pass,
                                                         Explanation& explanation);

}  // namespace reedcc
