#pragma once

#include "plan/Planner.h"

namespace reedcc {

// Throws Error if the plan would write to a header that its sources read. Only the preprocessor
// knows those, so it is run when the plan writes to a file that no earlier build can have made.
void protectHeaders(const Request& request, const Toolchain& tools, const Workspace& workspace,
                    const Plan& plan);

}  // namespace reedcc
