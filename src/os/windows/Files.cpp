#include "os/Files.h"

#include "os/Process.h"
#include "os/windows/Win32.h"

namespace reedcc::os {
namespace {

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Windows counts tenths of a microsecond from 1601.
int64_t nanosecondsSince1970(LARGE_INTEGER time) {
  constexpr int64_t ticksBefore1970 = 116'444'736'000'000'000;
  return time.QuadPart == 0 ? 0 : (time.QuadPart - ticksBefore1970) * 100;
}

// Scanners and indexers open each new file for a moment.
template <class Attempt>
std::error_code whileHeld(Attempt attempt) {
  for (int waited = 0;; waited += 20) {
    const std::error_code error = attempt();
    if (error != std::errc::permission_denied || waited >= 3000 || interrupted()) return error;
    Sleep(20);
  }
}

}  // namespace

std::error_code rename(const fs::path& from, const fs::path& to) {
  return whileHeld([&] {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING)) return std::error_code();
    const DWORD code = GetLastError();
    return code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION
               ? std::make_error_code(std::errc::permission_denied)
               : std::error_code(int(code), std::system_category());
  });
}

std::error_code removeAll(const fs::path& path) {
  return whileHeld([&] {
    std::error_code error;
    fs::remove_all(path, error);
    return error ? std::make_error_code(std::errc::permission_denied) : error;
  });
}

std::optional<FileStamp> stampOf(const std::string& path) {
  const Handle file(CreateFileW(wide(path).c_str(), FILE_READ_ATTRIBUTES, shareAll, nullptr,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  BY_HANDLE_FILE_INFORMATION about;
  FILE_BASIC_INFO times;
  if (!GetFileInformationByHandle(file.get(), &about) ||
      !GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times))
    return std::nullopt;
  return FileStamp{.size = uint64_t(about.nFileSizeHigh) << 32 | about.nFileSizeLow,
                   .identity = uint64_t(about.nFileIndexHigh) << 32 | about.nFileIndexLow,
                   .modified = nanosecondsSince1970(times.LastWriteTime),
                   .changed = nanosecondsSince1970(times.ChangeTime)};
}

// A folder takes its access list from its parent, and that of the user's profile is private.
bool claimPrivateFolder(const std::string& path) {
  std::error_code ignored;
  fs::create_directories(path, ignored);
  return isFolder(path);
}

FileLock::FileLock(const std::string& path, bool wait) {
  Handle file(CreateFileW(wide(path).c_str(), GENERIC_READ | GENERIC_WRITE, shareAll, nullptr,
                          OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  OVERLAPPED start = {};
  // Polled, so that Ctrl-C ends the wait.
  while (!LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                     &start)) {
    const bool taken = GetLastError() == ERROR_LOCK_VIOLATION;
    if (!taken || !wait || interrupted()) {
      busy_ = taken;
      return;
    }
    Sleep(10);
  }
  handle_ = reinterpret_cast<intptr_t>(file.release());
}

FileLock::~FileLock() {
  if (!held()) return;
  const Handle file(reinterpret_cast<HANDLE>(handle_));
  // Closing alone frees the lock only when the system gets round to it.
  UnlockFile(file.get(), 0, 0, 1, 0);
}

}  // namespace reedcc::os
