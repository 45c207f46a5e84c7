#pragma once

#include "layout/Compare.h"

namespace reedcc::abi {

struct Explanation {
  std::string cause;
  std::string fix;
};

// Names the likeliest reason for the innermost difference.
Explanation explain(const Comparison& comparison, const Difference& difference);

}  // namespace reedcc::abi
