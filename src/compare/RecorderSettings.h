// What `reedcc compare` asks of the recorder for one run.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>

#include "support/Text.h"

namespace reedcc::record {

struct Settings {
  std::string cupti;
  bool timing = false;  // Times kernels, and leaves memory alone.
  uint32_t fill = 0;
  uint64_t logBytes = 0;
  uint64_t contentsBytes = 0;  // Beside the chunks that are wanted.
  uint64_t firstLaunch = 1;
  uint64_t lastLaunch = UINT64_MAX;  // The program is ended after it.
  Words kernels;                     // Parts of names. If there are none, every kernel is selected.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, cupti, timing, fill, logBytes, contentsBytes,
                                   firstLaunch, lastLaunch, kernels)

}  // namespace reedcc::record
