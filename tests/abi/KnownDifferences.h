// Where reedcc's layout is known not to be the reference's. docs/abi.md lists the same.
#pragma once

#include "Layouts.h"
#include "RandomTypes.h"

namespace reedcc::suite {

struct KnownDifference {
  Outcome outcome = Outcome::Agrees;
  std::string reason;
};

KnownDifference knownDifference(const std::string& handPickedType);

// Takes every construct that is known to differ out of the type. Names the first, if there is one.
std::string removeKnownDifferences(RandomType& type);

}  // namespace reedcc::suite
