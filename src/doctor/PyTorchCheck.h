#pragma once

#include "doctor/Report.h"

namespace reedcc {

// Which compiler PyTorch would give an extension's CUDA files to, with this process's settings.
Check checkPyTorchCompiler();

}  // namespace reedcc
