#pragma once

#include <map>

#include "model/Plan.h"

namespace reedcc {

// A CUDA source is read by each of its passes, and by the cache for them. They have all read one
// version if it is the same after the last as before the first.
class SourceVersions {
 public:
  explicit SourceVersions(const std::vector<Job>& jobs);
  // A source that has been written since, or empty.
  std::string firstChanged() const;

 private:
  std::map<std::string, std::string> versions_;
};

}  // namespace reedcc
