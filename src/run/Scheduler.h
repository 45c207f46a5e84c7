#pragma once

#include <functional>

#include "model/Plan.h"

namespace reedcc {

// Calls `work` with the index of each job, side by side, once the jobs that write its inputs have
// succeeded. At most `threads` run at once (0 for one a processor), within make's jobserver.
// A job that throws LayerInProgress gives its slot to the others, and is called again shortly.
// After a failure or an interrupt it starts no more, waits for the others, and returns false.
bool schedule(const std::vector<Job>& jobs, unsigned threads,
              const std::function<bool(size_t)>& work);

}  // namespace reedcc
