// Compares what the launches of recorded runs did to memory.
//
// A kernel is blamed only where all that it can read was the same before a launch, every run of the
// reference has one result, and no run of the candidate has that.
#pragma once

#include "compare/MemoryComparison.h"

namespace reedcc::compare {

// Of a launch. A kernel has the last one that any of its launches has.
enum class Outcome {
  ChangesNothing,
  Agrees,
  WithinTolerance,
  NotChecked,
  Varies,
  DiffersWithInputs,  // Its inputs differed too, or were not all seen.
  Differs,
};

struct KernelResult {
  std::string symbol;  // Empty for graphs.
  uint64_t launches = 0;
  Outcome outcome = Outcome::ChangesNothing;
  uint64_t launchesWithOutcome = 0;
  // About the first of those. Launches are counted from 1, over all kernels.
  uint64_t launch = 0;
  std::string reason;
  Findings findings;
};

// The point from which the runs can't be paired, or at which they end differently.
struct Divergence {
  uint64_t launch = 0;
  std::string description;
  bool isSteady = false;
  std::string output;  // The end of what a run that failed has printed.
};

// Memory that differs before a launch, with no earlier difference to explain it.
struct InputDifference {
  uint64_t launch = 0;
  Findings findings;
};

struct Results {
  std::vector<KernelResult> kernels;  // In the order of their first launches.
  std::optional<Divergence> divergence;
  std::optional<InputDifference> inputDifference;
  Words doubts;  // Whatever else keeps the verdict from being that the builds agree.
  std::array<unsigned, 2> runs = {};
  std::set<uint64_t> wanted;  // The digests of chunks that another run should store.

  Verdict verdict() const;
};

// The first run is of the reference, and there is at least one of the candidate. Throws Error.
Results compareResults(const std::vector<RecordedRun>& runs, const Tolerance& tolerance,
                       uint64_t wantedBytes);

}  // namespace reedcc::compare
