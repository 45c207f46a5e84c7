#include "os/Files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <random>

#include "support/Error.h"

namespace reedcc::os {
namespace {

Error cannotWrite(const std::string& path, const std::string& reason) {
  return {.cause = "cannot write " + path + ": " + reason,
          .fix = isFile(path) ? "close any program that has it open, and check that its folder is "
                                "writable and has free space"
                              : "check that its folder exists, is writable and has free space"};
}

std::string temporaryBeside(const std::string& path) {
  return (fs::path(path).parent_path() / (".reedcc-" + randomName())).generic_string();
}

// A rename would put a plain file in the place of /dev/null or a pipe.
bool isDeviceOrPipe(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored)) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

std::error_code writeInPlace(const std::string& path, std::string_view bytes) {
  std::ofstream file(fs::path(path).c_str(), std::ios::binary);
  file.write(bytes.data(), std::streamsize(bytes.size()));
  file.close();
  return {file ? 0 : errno ? errno : EIO, std::generic_category()};
}

void renameOrDiscard(const std::string& temporary, const std::string& path, std::error_code error) {
  if (!error) error = os::rename(temporary, path);
  if (!error) return;
  removeAll(temporary);
  throw cannotWrite(path, error.message());
}

}  // namespace

std::optional<std::string> readFile(const std::string& path, size_t limit) {
  std::ifstream file(fs::path(path).c_str(), std::ios::binary);
  if (!file || isFolder(path)) return std::nullopt;
  std::string bytes;
  char block[1 << 16];
  while (file && bytes.size() < limit) {
    file.read(block, std::streamsize(std::min(sizeof block, limit - bytes.size())));
    bytes.append(block, size_t(file.gcount()));
  }
  if (file.bad()) return std::nullopt;
  return bytes;
}

void writeFile(const std::string& path, std::string_view bytes) {
  if (isDeviceOrPipe(path)) {
    if (const auto error = writeInPlace(path, bytes)) throw cannotWrite(path, error.message());
    return;
  }
  const std::string temporary = temporaryBeside(path);
  renameOrDiscard(temporary, path, writeInPlace(temporary, bytes));
}

void moveFile(const std::string& from, const std::string& to) {
  if (isDeviceOrPipe(to)) return writeFile(to, readFile(from).value_or(""));
  std::error_code error = os::rename(from, to);
  if (!error) return;
  const std::string temporary = temporaryBeside(to);
  fs::copy_file(from, temporary, error);
  renameOrDiscard(temporary, to, error);
}

void flushStandardOutput() {
  if (!std::cout.flush())
    throw Error{.cause = "cannot write to standard output",
                .fix = "check that it is open, and that the disk it goes to has free space"};
}

bool exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool isFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::vector<std::string> listFolder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename().string());
  std::ranges::sort(names);
  return names;
}

std::string realPath(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real.generic_string();
}

std::string randomName() {
  std::random_device source;
  std::string name(12, ' ');
  for (char& letter : name) letter = "0123456789abcdefghijklmnopqrstuv"[source() % 32];
  return name;
}

std::string fingerprint(const std::string& path) {
  const FileStamp stamp = stampOf(path).value_or(FileStamp{});
  return path + " " + std::to_string(stamp.size) + " " + std::to_string(stamp.modified) + " " +
         std::to_string(stamp.changed);
}

}  // namespace reedcc::os
