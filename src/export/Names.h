// File names as exports write them.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Turns the paths of a command that runs in `base` into paths that start from `project`.
struct PathRebaser {
  std::string base;
  std::string project;

  std::string absolute(const std::string& path) const;
  // An absolute path outside the project stays as it is.
  std::string operator()(const std::string& path) const;
};

// The absolute path, with links resolved, of a folder that need not exist yet.
std::string projectFolder(const std::string& typed);
bool isWithin(const std::string& path, const std::string& folder);
bool isAscii(std::string_view text);
// With _ for all but ASCII letters, digits and `alsoKept`.
std::string plainName(std::string_view text, std::string_view alsoKept = {});

}  // namespace reedcc
