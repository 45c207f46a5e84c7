// The cache folder: files named KEY.KIND, of which the least recently used go first.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace reedcc::store {

struct Usage {
  uint64_t bytes = 0;
  size_t headers = 0;
  size_t cubins = 0;
};

std::string pathOf(const std::string& key, const std::string& kind);
std::vector<std::string> pathsOf(const std::string& key);
void markUsed(const std::string& path);
void remove(const std::string& path);
// REEDCC_CACHE_SIZE. Throws Error if that is no size.
uint64_t capacity();
void trimToCapacity();
Usage usage();
void clear();

}  // namespace reedcc::store
