#pragma once

#include "doctor/BuildChecks.h"

namespace reedcc {

// Adds "driver", "gpu" and "run". A machine without a driver or a GPU fails none of them.
void addGpuChecks(DoctorReport& report, const BuildChecks& build);

}  // namespace reedcc
