#pragma once

#include "model/Step.h"

namespace reedcc {

std::string perform(const step::ConvertCoverageNotes& step);

}  // namespace reedcc
