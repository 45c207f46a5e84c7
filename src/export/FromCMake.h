#pragma once

#include "export/Project.h"

namespace reedcc {

// The CMake build in `buildFolder`, whichever CUDA compiler it uses, as a project in `folder`, or
// in CMake's source folder if that is empty.
Project projectFromCMake(const std::string& buildFolder, const std::string& folder);

}  // namespace reedcc
