#include "os/Files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/Process.h"

namespace reedcc::os {

std::optional<FileStamp> stampOf(const std::string& path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return FileStamp{.size = uint64_t(status.st_size),
                   .identity = status.st_ino,
                   .modified = nanoseconds(status.st_mtim),
                   .changed = nanoseconds(status.st_ctim)};
}

std::error_code rename(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

std::error_code removeAll(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return error;
}

bool claimPrivateFolder(const std::string& path) {
  std::error_code error;
  struct stat status;
  if (stat(path.c_str(), &status) != 0) {
    fs::create_directories(fs::path(path).parent_path(), error);
    mkdir(path.c_str(), S_IRWXU);
    if (stat(path.c_str(), &status) != 0) return false;
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) return false;
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) == 0) return true;
  // Some file systems take any mode, and keep none.
  const bool wasWritable = status.st_mode & (S_IWGRP | S_IWOTH);
  if (chmod(path.c_str(), S_IRWXU) != 0 || stat(path.c_str(), &status) != 0 ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
    return false;
  if (wasWritable)
    for (const std::string& name : listFolder(path)) fs::remove_all(path + "/" + name, error);
  return true;
}

FileLock::FileLock(const std::string& path, bool wait) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return;
  // Polled, because a signal wakes only one of the threads that may be waiting.
  while (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK || !wait || interrupted()) {
      busy_ = errno == EWOULDBLOCK;
      close(file);
      return;
    }
    usleep(10'000);
  }
  handle_ = file;
}

FileLock::~FileLock() {
  if (held()) close(int(handle_));
}

}  // namespace reedcc::os
