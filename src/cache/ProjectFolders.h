// The include folders that a command adds to those of reedcc and the toolkit. They mean nothing to
// the libraries' headers unless they hide one, so the layers of those are made without them.
#pragma once

#include <set>

#include "model/Plan.h"

namespace reedcc {

class ProjectFolders {
 public:
  explicit ProjectFolders(const ClangPass& pass);

  const Words& flagsWithoutThem() const { return flags_; }
  // A file in them that an #include of one of these names could find, or empty.
  std::string firstHolding(const Words& names) const;

 private:
  Words folders_, flags_;
  std::set<std::string> entries_;  // In lower case. They spare a look for each name.
};

}  // namespace reedcc
