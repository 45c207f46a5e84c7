#pragma once

#include "support/Text.h"

namespace reedcc {

// Replaces each @file and --options-file by the words that it holds.
Words expandOptionsFiles(const Words& arguments);
// Adds NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
Words withEnvironmentFlags(const Words& arguments);

}  // namespace reedcc
