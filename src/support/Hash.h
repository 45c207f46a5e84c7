#pragma once

#include <cstdint>

#include "support/Text.h"

namespace reedcc {

// XXH3, which the plugin can also compute, through LLVM.
uint64_t hashBytes(std::string_view bytes);
// 32 hexadecimal digits. The boundaries between the words count.
std::string hashWords(const Words& words);

}  // namespace reedcc
