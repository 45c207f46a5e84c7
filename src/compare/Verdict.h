#pragma once

namespace reedcc::compare {

// The values are the exit codes.
enum class Verdict { Agrees = 0, Differs = 1, CouldNotTell = 2 };

// Each pair of values holds the reference's first, and then the candidate's.
enum Side { Reference, Candidate };

}  // namespace reedcc::compare
