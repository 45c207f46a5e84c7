// Layouts saved for later runs of `reedcc abi check` to compare with.
#pragma once

#include <map>

#include "layout/Survey.h"

namespace reedcc::abi {

// For each file, the host pass's survey. The device's is compared with that in every run.
using Baseline = std::map<std::string, Survey>;

// These throw Error.
Baseline readBaseline(const std::string& path);
// Replaces nothing but an earlier baseline.
void writeBaseline(const std::string& path, const Baseline& baseline);

}  // namespace reedcc::abi
