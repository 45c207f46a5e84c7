#pragma once

#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Thrown while another compiler is making a layer that the job needs. The job has done nothing,
// and is best tried again shortly.
struct LayerInProgress {};

// Does what running the job's command would do, with whatever help the cache can give.
os::ProcessResult runThroughCache(const Job& job);

}  // namespace reedcc
