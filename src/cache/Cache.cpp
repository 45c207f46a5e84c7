#include "cache/Cache.h"

namespace reedcc {

os::ProcessResult runThroughCache(const Job& job) { return os::runCaptured(job.command); }

}  // namespace reedcc
