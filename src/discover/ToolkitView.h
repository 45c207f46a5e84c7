// Builds run ROOT/bin/nvcc of whatever they take for the toolkit. So they are shown a view of it: a
// folder of links in which that program is reedcc. The view also has what build systems look for
// and the wheels lack, lib64/ and libNAME.so.
#pragma once

#include "model/Toolchain.h"

namespace reedcc {

// In a view, the file that keeps a CMake tree under `reedcc env`.
inline constexpr const char* cmakeHookName = "reedcc-env.cmake";

// Makes or renews the view, and returns its folder. Empty where no links can be made.
std::string makeView(const Toolkit& toolkit);
// The toolkit that `folder` shows; empty if it is no view.
std::string toolkitBehindView(const std::string& folder);
// The folder that holds the toolkit's include/. With conda this is targets/x86_64-linux, as its
// nvcc says too.
std::string toolkitTop(const Toolkit& toolkit);

}  // namespace reedcc
