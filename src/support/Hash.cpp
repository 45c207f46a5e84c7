#include "support/Hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include "support/Path.h"

namespace reedcc {

uint64_t hashBytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::optional<uint64_t> hashFile(const std::string& path) {
  std::ifstream file(fs::path(path).c_str(), std::ios::binary);
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  for (char block[1 << 16]; file;) {
    file.read(block, sizeof block);
    XXH3_64bits_update(&state, block, size_t(file.gcount()));
  }
  if (!file.eof()) return std::nullopt;
  return XXH3_64bits_digest(&state);
}

std::string hashWords(const Words& words) {
  std::string bytes;
  for (const std::string& word : words) bytes += std::to_string(word.size()) + ":" + word;
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  char digits[33];
  std::snprintf(digits, sizeof digits, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits;
}

}  // namespace reedcc
