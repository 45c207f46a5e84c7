// What the arguments of one launch say, in all the runs.
#pragma once

#include "compare/MemoryComparison.h"

namespace reedcc::compare {

struct ArgumentSurvey {
  TypeHints pointers;  // Every place that an argument of the reference points to.
  bool areKnown = true;
  bool pointAlike = true;                  // To the same regions in every run.
  bool mayPointElsewhere = false;          // Some word is like an address, and in no region.
  std::optional<size_t> unwatchedPointer;  // A parameter that is a pointer, and into no region.
  std::string difference;                  // The first that is steady, as in "its grid differs".
};

ArgumentSurvey surveyArguments(const std::vector<Replay>& replays);

}  // namespace reedcc::compare
