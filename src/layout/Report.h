// Differences as people read them.
#pragma once

#include <set>

#include "layout/Compare.h"

namespace reedcc::abi {

// Shows each pair of layouts once, however many subjects it spoils.
class DifferencePrinter {
 public:
  explicit DifferencePrinter(const Comparison& comparison) : comparison_(comparison) {}

  // In the form of a compiler's diagnostic; `severity` is "error" or "warning".
  std::string print(const Finding& finding, const std::string& severity);

 private:
  std::string printLayouts(const Difference& difference);

  const Comparison& comparison_;
  std::set<const Difference*> shown_;
};

}  // namespace reedcc::abi
