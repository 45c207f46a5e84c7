// Decides which runs a comparison of two programs needs, and makes them.
#pragma once

#include "compare/Results.h"
#include "compare/Speed.h"

namespace reedcc::compare {

struct ComparisonRequest {
  std::array<Words, 2> commands;
  std::string cudaPath;
  Tolerance tolerance;
  Words kernels;
  uint64_t firstLaunch = 1, lastLaunch = UINT64_MAX;
  bool checksResults = true;
  bool fillsWithZeros = false;
  unsigned timedRuns = 0;
  unsigned timeoutSeconds = 0;  // None leaves it to the reference's pace.
  uint64_t diskBytes = 0;
};

struct Comparison {
  std::optional<Results> results;
  std::optional<Speed> speed;

  // Speed alone never differs, and without results there is no telling.
  Verdict verdict() const { return results ? results->verdict() : Verdict::CouldNotTell; }
};

Comparison comparePrograms(const ComparisonRequest& request);  // Throws Error.

}  // namespace reedcc::compare
