#pragma once

#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Does what running the job's command would do, with whatever help the cache can give.
os::ProcessResult runThroughCache(const Job& job);

}  // namespace reedcc
