// Compares the times of the kernels in timed runs.
#pragma once

#include "compare/RecordedRun.h"

namespace reedcc::compare {

struct KernelSpeed {
  std::string symbol;
  // The time is the median of the runs' sums. Empty for a build that does not launch the kernel.
  std::array<std::optional<record::Timing>, 2> builds;

  // Of the time that a launch takes: the candidate's over the reference's, in each pair of runs.
  struct Ratio {
    double median, lowest, highest;
  };
  std::optional<Ratio> ratio;
};

struct Speed {
  std::vector<KernelSpeed> kernels;  // The costliest first.
  unsigned runs = 0;                 // Of each build.
  Words doubts;
};

// Takes a pair of runs for each round. `kernels` are parts of names, if any.
Speed compareSpeed(const std::vector<std::array<RecordedRun, 2>>& rounds, const Words& kernels);

}  // namespace reedcc::compare
