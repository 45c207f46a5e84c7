#pragma once

#include <string>

#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {

// The bytes of a file that a step reads, mostly one that an earlier step was to write.
inline std::string contentsOf(const std::string& path,
                              const char* fix = "check the flags that say what to write") {
  if (auto bytes = os::readFile(path)) return std::move(*bytes);
  throw Error{.cause = "cannot read " + path, .fix = fix};
}

}  // namespace reedcc
