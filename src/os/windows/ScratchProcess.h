#pragma once

#include "os/Process.h"

namespace reedcc::os {

// As runCaptured, and the command also keeps its temporary files in `folder`, by relative names.
ProcessResult runInScratchFolder(const Words& command, const std::string& folder);

}  // namespace reedcc::os
