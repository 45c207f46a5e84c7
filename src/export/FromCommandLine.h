#pragma once

#include "export/Project.h"

namespace reedcc {

// The build that `reedcc ARGUMENTS` would do in the current folder, as a project in `folder`.
// Throws Error for whatever the driver would refuse.
Project projectFromCommandLine(const Words& arguments, const std::string& folder);

}  // namespace reedcc
