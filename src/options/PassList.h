// The driver's view of plugin/PassRegistry.def.
#pragma once

#include "model/Request.h"

namespace reedcc {

// A line for each pass: its name, its kind, and what it does.
std::string describePasses();
// For --disable-pass. Throws Error unless `name` is an optimisation, or stands for all of them.
void disablePass(Request& request, const std::string& name);

}  // namespace reedcc
