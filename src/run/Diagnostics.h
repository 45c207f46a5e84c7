#pragma once

#include <set>

#include "model/Plan.h"
#include "os/Process.h"

namespace reedcc {

// Every pass reads the same source, so most of what one says the others say too.
class DiagnosticFilter {
 public:
  // `text` from clang, without the messages that an earlier call has returned.
  std::string withoutRepeats(const std::string& text);

 private:
  std::set<std::string> seen_;
};

// What reedcc can add to a failed job's own words: that it crashed, or that it lacks -x cu.
std::string explainFailure(const Job& job, const os::ProcessResult& result);

}  // namespace reedcc
