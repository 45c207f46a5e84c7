#pragma once

#include "support/Text.h"

namespace reedcc {

// Writes a template and every export into `folder`, or throws Error and writes nothing. No file
// that exists is replaced. `target` is a triple, or empty for the machine that builds.
void writeNewProject(const std::string& folder, const std::string& templateName,
                     const std::string& target);

}  // namespace reedcc
