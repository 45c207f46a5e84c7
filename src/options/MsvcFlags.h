#pragma once

#include "model/Request.h"

namespace reedcc {

// Rewrites cl.exe's flags behind -Xcompiler in clang's spelling, and drops the rest with a note.
void translateMsvcFlags(Request& request);

}  // namespace reedcc
