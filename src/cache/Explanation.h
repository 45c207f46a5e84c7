// What the cache did for one job, for `reedcc cache explain`.
#pragma once

#include "model/Plan.h"

namespace reedcc {

// Names the file that explanations are appended to. It reaches every compiler of a build.
inline constexpr char explanationVariable[] = "REEDCC_CACHE_EXPLANATIONS";

class Explanation {
 public:
  explicit Explanation(const Job& job) : job_(job) {}

  void add(const std::string& line);
  bool has(std::string_view start) const;
  void write() const;

 private:
  const Job& job_;
};

}  // namespace reedcc
