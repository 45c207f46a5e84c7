#pragma once

#include "doctor/Report.h"

namespace reedcc {

// Examines the set-up that a build with these flags would meet, by compiling and running.
DoctorReport examineSetUp(const Words& flags);

}  // namespace reedcc
