// Runs programs under the recorder.
#pragma once

#include "compare/RecordedRun.h"
#include "compare/RecorderSettings.h"
#include "os/Files.h"

namespace reedcc::compare {

// The records last as long as this object.
class Recording {
 public:
  // Throws Error unless this machine has all that is needed.
  Recording(std::array<Words, 2> commands, const std::string& cudaPath, unsigned timeoutSeconds);

  // `wanted` are digests of chunks to store. Throws Error if the run could not be recorded.
  RecordedRun record(Side side, record::Settings settings,
                     const std::vector<uint64_t>& wanted = {});
  static uint64_t launchesOf(const RecordedRun& run);

 private:
  void supervise(RecordedRun& run, bool timing);

  std::array<Words, 2> commands_;
  std::string cupti_;
  unsigned timeoutSeconds_;
  os::TemporaryFolder folder_;
  unsigned runs_ = 0;
  // The longest time in seconds that the reference has gone without a launch, checked and timed.
  std::array<std::optional<double>, 2> longestPause_;
};

}  // namespace reedcc::compare
