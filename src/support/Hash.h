#pragma once

#include <cstdint>

#include "support/Text.h"

namespace reedcc {

// XXH3, which the plugin can also compute, through LLVM.
uint64_t hashBytes(std::string_view bytes);
// As hashBytes of the contents, in little memory. Empty if the file can't be read.
std::optional<uint64_t> hashFile(const std::string& path);
// 32 hexadecimal digits. The boundaries between the words count.
std::string hashWords(const Words& words);

}  // namespace reedcc
