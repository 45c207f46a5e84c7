// Clang drops host functions from overload resolution in a kernel, except in a mode made for
// HIP's parallel algorithms. The device pass needs that mode while it analyses the source, but
// code generation must not see it: it would emit every host function for the GPU.
#pragma once

#include <clang/Basic/LangOptions.h>

namespace reedcc::hostCallSwitch {

void start(clang::LangOptions& options);

/// Call before code generation gets a declaration. A consumer behind it ends the pause.
void pause();

void stop();

}  // namespace reedcc::hostCallSwitch
