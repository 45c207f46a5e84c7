#pragma once

#include "model/Plan.h"

namespace reedcc {

struct RunSettings {
  unsigned threads = 0;
  bool verbose = false;
  std::string timeFile;
};

// Runs the jobs, prints what they say in the plan's order, and moves the products into place if
// all succeed. Returns the exit code.
int runPlan(const Plan& plan, const RunSettings& settings);

}  // namespace reedcc
