#pragma once

#include "model/Step.h"

namespace reedcc {

std::string perform(const step::SealPreprocessed& step);

}  // namespace reedcc
