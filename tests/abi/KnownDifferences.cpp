#include "KnownDifferences.h"

namespace reedcc::suite {
std::string knownDifference(const std::string&) { return ""; }
std::string knownDifference(const RandomType&) { return ""; }
}  // namespace reedcc::suite
