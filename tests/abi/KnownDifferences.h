// Where reedcc's layout is known not to be the reference's. docs/abi.md lists the same.
#pragma once

#include "RandomTypes.h"

namespace reedcc::suite {

// Each gives the reason, or nothing if the type must agree.
std::string knownDifference(const std::string& handPickedType);
std::string knownDifference(const RandomType& type);

}  // namespace reedcc::suite
