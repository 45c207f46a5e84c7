// One run of a program under the recorder, and the messages of its log.
#pragma once

#include <fstream>
#include <optional>

#include "compare/RecordFormat.h"
#include "compare/Verdict.h"
#include "os/Process.h"
#include "support/Bytes.h"

namespace reedcc::compare {

struct RecordedRun {
  Side side = Reference;
  std::string folder;
  uint32_t fill = 0;
  os::ProcessResult process;
  bool hung = false;  // It was killed for making no launch for too long.

  bool failed() const { return hung || !process.succeeded(); }
  // As in "exits with 3".
  std::string ending() const;
};

struct Message {
  record::Kind kind;
  std::string bytes;

  template <class Content>
  Content as() const {
    return valueAt<Content>(bytes, 0);
  }
  template <class Content>
  std::string tail() const {
    return std::string(slice(bytes, sizeof(Content), bytes.size() - sizeof(Content)));
  }
};

class LogReader {
 public:
  explicit LogReader(const RecordedRun& run);
  // Empty at the end. A message that a crash cut short is left out.
  std::optional<Message> next();

 private:
  std::ifstream file_;
  uint64_t bytesLeft_ = 0;
};

}  // namespace reedcc::compare
