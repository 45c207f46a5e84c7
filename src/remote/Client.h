// Sends clang's passes and ptxas to other machines, through distcc; see docs/distributed.md.
#pragma once

#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Empty if the job is to run here: it is not asked for, can't travel, or failed there.
std::optional<os::ProcessResult> runOnWorker(const Job& job);

}  // namespace reedcc
