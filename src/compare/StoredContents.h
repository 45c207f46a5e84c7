// The chunks whose bytes the runs have stored.
#pragma once

#include <map>

#include "compare/RecordedRun.h"

namespace reedcc::compare {

class StoredContents {
 public:
  explicit StoredContents(const std::vector<RecordedRun>& runs);

  // A digest does not tell one fill from the other, so only runs with that fill are asked.
  std::optional<std::string> read(uint32_t fill, uint64_t digest);

 private:
  struct Location {
    size_t file;
    uint64_t offset, size;
  };

  std::vector<std::ifstream> files_;
  std::map<std::pair<uint32_t, uint64_t>, Location> index_;
};

}  // namespace reedcc::compare
