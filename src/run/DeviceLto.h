// The steps of link-time optimisation; see docs/kernel-speed.md.
#pragma once

#include "model/Step.h"

namespace reedcc {

std::string perform(const step::EmbedBitcode& step);
std::string perform(const step::CollectBitcode& step);

}  // namespace reedcc
