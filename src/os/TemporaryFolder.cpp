// A folder in use holds a locked file. The lock ends with its process, however that ends, so the
// next folder's maker can tell which of the others are dead.
#include <chrono>

#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc::os {
namespace {

constexpr std::string_view folderPrefix = "reedcc-";
constexpr const char* lockName = "/.reedcc-scratch-lock";

void removeIfDead(const std::string& folder) {
  // Its maker may not have taken the lock yet.
  constexpr std::chrono::minutes youth(1);
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(folder, error))) return;
  const auto modified = fs::last_write_time(folder, error);
  if (error || fs::file_time_type::clock::now() - modified < youth) return;
  // Without the file it may be a folder of the user's, and goes only if it is empty.
  if (!isFile(folder + lockName)) {
    fs::remove(folder, error);
    return;
  }
  const bool dead = FileLock(folder + lockName, /*wait=*/false).held();
  if (dead) fs::remove_all(folder, error);
}

void sweep(const fs::path& parent, size_t nameLength) {
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error)) {
    const auto name = entry->path().filename().native();
    if (name.size() == nameLength && name.starts_with(fs::path(folderPrefix).native()))
      removeIfDead(entry->path().generic_string());
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder(const std::string& parent) {
  std::error_code error;
  const fs::path base = parent.empty() ? fs::temp_directory_path(error) : fs::path(parent);
  const std::string name = std::string(folderPrefix) + randomName();
  if (!error) {
    sweep(base, name.size());
    fs::create_directory(base / name, error);
  }
  if (error)
    throw Error{.cause = "cannot make a temporary folder: " + error.message(),
                .fix = parent.empty() ? "point " + std::string(temporaryFolderVariable) +
                                            " at a writable folder"
                                      : "check that " + parent + " is a writable folder"};
  fs::permissions(base / name, fs::perms::owner_all, error);
  path_ = (base / name).generic_string();
  inUse_.emplace(path_ + lockName, /*wait=*/false);
}

TemporaryFolder::~TemporaryFolder() {
  inUse_.reset();
  removeAll(path_);
}

}  // namespace reedcc::os
