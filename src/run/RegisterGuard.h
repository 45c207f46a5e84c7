// No optimisation may make a launch or a build fail. Only ptxas knows how many registers a kernel
// takes, so its answer decides whether the tuning went too far.
#pragma once

#include <functional>

#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Runs a ptxas job that has a `recompilation`. Where a kernel's largest block would be smaller than
// without the tuning, the job's PTX is replaced by one in which it is not. So it is where a few
// registers fewer let another block of a kernel with launch bounds run.
os::ProcessResult assembleWithinLimits(const Job& ptxas,
                                       const std::function<os::ProcessResult(const Job&)>& run);

}  // namespace reedcc
