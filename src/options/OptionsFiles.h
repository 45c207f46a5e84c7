#pragma once

#include "support/Text.h"

namespace reedcc {

// The header with which `reedcc env` stops NVIDIA's nvcc, under reedcc's installation.
inline constexpr std::string_view nvccStopper = "/share/reedcc/overlay/reedcc/stop_nvidias_nvcc.h";

// Replaces each @file and --options-file by the words that it holds.
Words expandOptionsFiles(const Words& arguments);
// Adds NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS.
Words withEnvironmentFlags(const Words& arguments);

}  // namespace reedcc
