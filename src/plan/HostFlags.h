// What becomes of the flags behind -Xcompiler.
#pragma once

#include "support/Text.h"

namespace reedcc {

// nvcc preprocesses device code with the host compiler's flags, so those that decide what the
// source says reach the device pass too. Those that decide how it is compiled do not.
Words hostFlagsForDevicePass(const Words& hostFlags);
// Whether the host object must be compiled with the real fatbin, since it can't be put in later.
bool needsFatbinFirst(const Words& hostFlags);

}  // namespace reedcc
