#include "compare/RecordedRun.h"

#include "os/Files.h"

namespace reedcc::compare {

std::string RecordedRun::ending() const {
  constexpr int signalBase = 128;
  if (hung) return "hangs";
  // A shell passes on its command's signal as an exit code.
  if (process.exitCode > signalBase && process.exitCode < signalBase + 32)
    return "crashes with signal " + std::to_string(process.exitCode - signalBase);
  return "exits with " + std::to_string(process.exitCode);
}

LogReader::LogReader(const RecordedRun& run) {
  const fs::path path = fs::path(run.folder) / record::logFile;
  file_.open(path, std::ios::binary);
  if (file_) bytesLeft_ = fs::file_size(path);
}

std::optional<Message> LogReader::next() {
  record::Header header = {};
  if (!file_.read(reinterpret_cast<char*>(&header), sizeof header)) return std::nullopt;
  if (sizeof header + header.size > bytesLeft_) {
    file_.close();
    return std::nullopt;
  }
  bytesLeft_ -= sizeof header + header.size;
  Message message = {header.kind, std::string(header.size, '\0')};
  file_.read(message.bytes.data(), header.size);
  return message;
}

}  // namespace reedcc::compare
