#include "cache/Store.h"

#include <algorithm>
#include <map>

#include "os/Environment.h"
#include "os/Files.h"
#include "os/Record.h"
#include "support/Error.h"

namespace reedcc::store {
namespace {

constexpr uint64_t blockSize = 4096;

struct Entry {
  int64_t lastUsed = 0;
  uint64_t bytes = 0;
  Words files;
};

std::vector<Entry> entriesOldestFirst() {
  const std::string folder = os::recordFolder();
  std::map<std::string, Entry> byKey;
  for (const std::string& name : os::listFolder(folder)) {
    const auto stamp = os::stampOf(folder + "/" + name);
    if (!stamp) continue;
    Entry& entry = byKey[name.substr(0, name.find('.', 1))];
    entry.lastUsed = std::max(entry.lastUsed, stamp->modified);
    entry.bytes += std::max(stamp->size, blockSize);
    entry.files.push_back(folder + "/" + name);
  }
  std::vector<Entry> entries;
  for (auto& [key, entry] : byKey) entries.push_back(std::move(entry));
  std::ranges::sort(entries, {}, &Entry::lastUsed);
  return entries;
}

}  // namespace

std::string pathOf(const std::string& key, const std::string& kind) {
  return os::recordFolder() + "/" + key + "." + kind;
}

Words pathsOf(const std::string& key) {
  Words paths;
  for (const std::string& name : os::listFolder(os::recordFolder()))
    if (name.starts_with(key + ".")) paths.push_back(pathOf(key, name.substr(key.size() + 1)));
  return paths;
}

void markUsed(const std::string& path) {
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

void remove(const std::string& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

uint64_t capacity() {
  const std::string setting = trim(os::environment("REEDCC_CACHE_SIZE"));
  if (setting.empty()) return uint64_t{5} << 30;
  const size_t digits = std::min(setting.find_first_not_of("0123456789"), setting.size());
  const auto number = parseNumber(setting.substr(0, digits));
  const std::string unit = lowercase(trim(setting.substr(digits)));
  int shift = 0;
  for (const std::string letter : {"", "k", "m", "g", "t"}) {
    if (number && *number < (1LL << (62 - shift)) &&
        (unit == letter || unit == letter + "b" || unit == letter + "ib"))
      return uint64_t(*number) << shift;
    shift += 10;
  }
  throw Error{.cause = "REEDCC_CACHE_SIZE is '" + setting + "', which is no size",
              .fix = "write a whole number with K, M, G or T, as in 500M"};
}

void trimToCapacity() {
  const std::vector<Entry> entries = entriesOldestFirst();
  const uint64_t limit = capacity();
  uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.bytes;
  std::error_code ignored;
  for (const Entry& entry : entries) {
    if (total <= limit) return;
    for (const std::string& file : entry.files) fs::remove_all(file, ignored);
    total -= entry.bytes;
  }
}

Usage usage() {
  Usage total;
  for (const Entry& entry : entriesOldestFirst()) {
    total.bytes += entry.bytes;
    for (const std::string& file : entry.files) {
      total.headers += file.ends_with(".pch");
      total.cubins += file.ends_with(".cubin");
    }
  }
  return total;
}

void clear() {
  // Only reedcc's own subfolder, since REEDCC_CACHE_DIR may name a folder that holds more.
  if (const std::error_code error = os::removeAll(os::recordFolder()))
    throw Error{.cause = "cannot clear " + os::recordFolder() + ": " + error.message(),
                .fix = "check that you may write there"};
}

}  // namespace reedcc::store
