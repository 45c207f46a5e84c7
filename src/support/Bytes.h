// Reads the parts of a binary file. Each function throws Error where it would pass the end.
#pragma once

#include <cstdint>
#include <cstring>

#include "support/Error.h"

namespace reedcc {

inline Error damagedFile() {
  return {.cause = "an object, archive or library is damaged",
          .fix = "delete it, and build or install it again"};
}

inline std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw damagedFile();
  return bytes.substr(offset, size);
}

template <class Value>
Value valueAt(std::string_view bytes, uint64_t offset) {
  Value value;
  std::memcpy(&value, slice(bytes, offset, sizeof value).data(), sizeof value);
  return value;
}

inline std::string textAt(std::string_view bytes, uint64_t offset,
                          std::string_view endings = {"\0", 1}) {
  const std::string_view rest = slice(bytes, offset, bytes.size() - offset);
  const size_t end = endings.size() == 1 ? rest.find(endings[0]) : rest.find_first_of(endings);
  return std::string(rest.substr(0, end));
}

template <class Value>
std::string bytesOf(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace reedcc
