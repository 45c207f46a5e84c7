// A list is its items in a row, each behind its length in 8 bytes. The section is a list of the
// heading and a list for each module.
#include "run/SavedBitcode.h"

#include "support/Bytes.h"

namespace reedcc {
namespace {

// The bitcode holds marks that only this release's passes understand.
constexpr std::string_view heading = "device bitcode, format 1, reedcc " REEDCC_VERSION;

std::string formatList(const Words& items) {
  std::string bytes;
  for (const std::string& item : items) {
    const uint64_t length = item.size();
    bytes.append(bytesOf(length)).append(item);
  }
  return bytes;
}

// Empty if the bytes are no list.
Words parseList(std::string_view bytes) {
  Words items;
  while (bytes.size() >= sizeof(uint64_t)) {
    const auto length = valueAt<uint64_t>(bytes, 0);
    bytes.remove_prefix(sizeof length);
    if (length > bytes.size()) return {};
    items.emplace_back(bytes.substr(0, length));
    bytes.remove_prefix(length);
  }
  return bytes.empty() ? items : Words();
}

}  // namespace

std::string formatSavedBitcode(const std::vector<SavedBitcode>& modules) {
  Words items{std::string(heading)};
  for (const SavedBitcode& module : modules)
    items.push_back(formatList({module.architecture, formatList(module.llvmOptions),
                                formatList(module.ptxasFlags), module.bitcode}));
  return formatList(items);
}

std::vector<SavedBitcode> parseSavedBitcode(std::string_view bytes) {
  const Words items = parseList(bytes);
  if (items.empty() || items.front() != heading) return {};
  std::vector<SavedBitcode> modules;
  for (size_t index = 1; index < items.size(); ++index) {
    const Words fields = parseList(items[index]);
    if (fields.size() != 4) return {};
    modules.push_back({fields[0], parseList(fields[1]), parseList(fields[2]), fields[3]});
  }
  return modules;
}

}  // namespace reedcc
