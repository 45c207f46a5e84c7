// What `reedcc abi check` prints.
#pragma once

#include "abi/Check.h"

namespace reedcc::abi {

std::string summaryAsText(const Check& check);
std::string summaryAsJson(const Check& check, int exitCode);

}  // namespace reedcc::abi
