#pragma once

#include "model/Step.h"

namespace reedcc {

std::string perform(const step::PlaceDlls& step);

}  // namespace reedcc
