// Files, named by UTF-8 strings on every system.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/Path.h"

namespace reedcc::os {

// The first `limit` bytes, or nothing if the file can't be read.
std::optional<std::string> readFile(const std::string& path, size_t limit = SIZE_MAX);
// Readers see the old file or the whole new one. Throws Error.
void writeFile(const std::string& path, std::string_view bytes);
// As writeFile, with the contents and permissions of `from`, which is used up.
void moveFile(const std::string& from, const std::string& to);
// Renames a file or folder. It outwaits a virus scanner that holds one open. One for each system.
std::error_code rename(const fs::path& from, const fs::path& to);
// Deletes a file or a whole folder, with the same patience. One for each system.
std::error_code removeAll(const fs::path& path);
// Throws Error if anything that was written to std::cout has been lost.
void flushStandardOutput();
bool exists(const std::string& path);
bool isFile(const std::string& path);
bool isFolder(const std::string& path);
// The sorted names in a folder; none if it can't be read.
std::vector<std::string> listFolder(const std::string& path);
// With links resolved, as far as the path exists.
std::string realPath(const std::string& path);
std::string randomName();
// Makes or finds a folder that no other user can enter, and empties one that others could write
// to. False if it is someone else's. One for each system.
bool claimPrivateFolder(const std::string& path);

// Differs after any change to a file, also one that restores its size and date.
struct FileStamp {
  uint64_t size = 0;
  uint64_t identity = 0;
  int64_t modified = 0;  // Nanoseconds since 1970, like `changed`.
  int64_t changed = 0;
  bool operator==(const FileStamp&) const = default;
};
std::optional<FileStamp> stampOf(const std::string& path);  // One for each system.
// The path and its stamp as text, for cache keys.
std::string fingerprint(const std::string& path);

// Waits for an exclusive lock, which ends with this object or the process. One for each system.
class FileLock {
 public:
  explicit FileLock(const std::string& path, bool wait = true);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  // False if the file can't be created, or the wait was interrupted.
  bool held() const { return handle_ != -1; }

  // Whether another holder kept it from being taken.
  bool busy() const { return busy_; }

 private:
  intptr_t handle_ = -1;
  bool busy_ = false;
};

// A private folder that is removed with its contents. By default it lies in the system's place.
// Making one also removes those beside it that killed processes have left.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::string& parent = {});
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::optional<FileLock> inUse_;
};

}  // namespace reedcc::os
