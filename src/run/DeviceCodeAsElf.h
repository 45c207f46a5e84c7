#pragma once

#include "model/Step.h"

namespace reedcc {

std::string perform(const step::DeviceCodeAsElf& step);
std::string perform(const step::LibraryForNvlink& step);

}  // namespace reedcc
