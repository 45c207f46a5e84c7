#include "os/Record.h"

#include <cstring>

#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"
#include "support/Hash.h"

namespace reedcc::os {
namespace {

void putNumber(std::string& bytes, uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::optional<uint64_t> takeNumber(std::string_view& bytes) {
  uint64_t number = 0;
  if (bytes.size() < sizeof number) return std::nullopt;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

}  // namespace

std::string recordFolder() { return cacheFolder() + "/reedcc-v1"; }

std::optional<Words> readRecord(const std::string& path) {
  const std::string whole = readFile(path).value_or("");
  std::string_view bytes = whole;
  const auto checksum = takeNumber(bytes);
  if (checksum != hashBytes(bytes)) return std::nullopt;
  Words fields;
  while (const auto size = takeNumber(bytes)) {
    fields.emplace_back(bytes.substr(0, *size));
    bytes.remove_prefix(fields.back().size());
  }
  return fields;
}

bool tryWriteRecord(const std::string& path, const Words& fields) {
  std::string body, checksum;
  for (const std::string& field : fields) {
    putNumber(body, field.size());
    body += field;
  }
  putNumber(checksum, hashBytes(body));
  try {
    writeFile(path, checksum + body);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace reedcc::os
