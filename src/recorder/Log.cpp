#include "recorder/Log.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

namespace reedcc::recorder {
namespace {

int createFile(const std::string& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

// Not through a stream, whose buffer a forked child would write again.
void writeWhole(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      throw Error{.cause = std::string("cannot write to TMPDIR: ") + std::strerror(errno)};
    if (written > 0) bytes.remove_prefix(written);
  }
}

}  // namespace

Log::Log(std::string folder, const record::Settings& settings)
    : folder_(std::move(folder) + "/"),
      logBytes_(settings.logBytes),
      contentsBytesLeft_(settings.contentsBytes) {
  std::ifstream wanted(folder_ + record::wantedFile, std::ios::binary);
  for (uint64_t digest = 0; wanted.read(reinterpret_cast<char*>(&digest), sizeof digest);)
    wanted_.insert(digest);
}

bool Log::claim() {
  if (log_ >= 0) return true;
  log_ = createFile(folder_ + record::logFile);
  if (log_ < 0) {
    close(createFile(folder_ + record::otherProcessFile));
    return false;
  }
  contents_ = createFile(folder_ + record::contentsFile);
  progress_ = createFile(folder_ + record::progressFile);
  return true;
}

void Log::flush() {
  if (log_ < 0) return;
  written_ += pending_.size();
  writeWhole(log_, std::exchange(pending_, {}));
}

void Log::abandon() const {
  std::rename((folder_ + record::progressFile).c_str(), (folder_ + record::failureFile).c_str());
  [[maybe_unused]] const int status = ftruncate(progress_, 0);
}

void Log::reportProgress(uint64_t launches) const {
  [[maybe_unused]] const ssize_t written = pwrite(progress_, &launches, sizeof launches, 0);
}

bool Log::admits(const record::StoredChunk& chunk, bool likelyNeeded) {
  if (stored_.contains(chunk.digest)) return false;
  if (!wanted_.contains(chunk.digest)) {
    const uint64_t cost = record::storageCost(chunk.size);
    if (!likelyNeeded || cost > contentsBytesLeft_) return false;
    contentsBytesLeft_ -= cost;
  }
  stored_.insert(chunk.digest);
  return true;
}

void Log::store(const record::StoredChunk& chunk, std::string_view bytes) {
  writeWhole(contents_, bytesOf(chunk).append(bytes));
}

}  // namespace reedcc::recorder
