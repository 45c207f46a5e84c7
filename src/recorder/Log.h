// The files of one run. Only the first process that launches a kernel writes them.
#pragma once

#include <fstream>
#include <set>
#include <string>

#include "compare/RecordFormat.h"
#include "compare/RecorderSettings.h"
#include "support/Bytes.h"

namespace reedcc::recorder {

class Log {
 public:
  Log(std::string folder, const record::Settings& settings);

  // False if another process has come first, which is then noted in the folder.
  bool claim();

  template <class Message>
  void add(const Message& message, std::string_view tail = {}) {
    pending_ += bytesOf(record::Header{Message::kind, uint32_t(sizeof message + tail.size())});
    pending_ += bytesOf(message);
    pending_ += tail;
  }
  // What is flushed survives a crash of the program. Throws Error.
  void flush();
  // Marks the run as one that could not be recorded, in a way that needs no room on the disk.
  void abandon() const;
  bool isFull() const { return written_ > logBytes_; }
  void reportProgress(uint64_t launches) const;

  // Whether to store these contents. Those that are `likelyNeeded` are, while there is room.
  bool admits(const record::StoredChunk& chunk, bool likelyNeeded);
  void store(const record::StoredChunk& chunk, std::string_view bytes);

 private:
  std::string folder_, pending_;
  int log_ = -1, contents_ = -1, progress_ = -1;
  uint64_t written_ = 0, logBytes_, contentsBytesLeft_;
  std::set<uint64_t> wanted_, stored_;
};

}  // namespace reedcc::recorder
