#include "run/EmbedFatbin.h"

#include <cstdint>
#include <cstring>

#include "support/Error.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

// The text of overlay/reedcc/fatbin_placeholder.txt.
constexpr std::string_view placeholder = "reedcc: the device code goes here";

struct ElfSection {
  uint32_t name, type;
  uint64_t flags, address, offset, size;
  uint32_t link, info;
  uint64_t alignment, entrySize;
};

Error cannotEmbed() {
  return {.cause = "the host object has no section that the device code can be put into",
          .fix = "remove the host flag that changes the object's format or its global variables"};
}

template <class Value>
Value readAt(const std::string& object, uint64_t offset) {
  Value value;
  if (offset > object.size() || object.size() - offset < sizeof value) throw cannotEmbed();
  std::memcpy(&value, object.data() + offset, sizeof value);
  return value;
}

bool holdsOnlyPlaceholder(const std::string& object, uint64_t offset, uint64_t size) {
  // clang ends the fatbin with a zero byte.
  return size >= placeholder.size() && size <= placeholder.size() + 1 && offset < object.size() &&
         object.compare(offset, placeholder.size(), placeholder) == 0;
}

// The placeholder's section is pointed at the end of the file, so nothing else has to move.
uint64_t appendInPlaceOf(std::string& object, uint64_t placeholderOffset,
                         const std::string& fatbin) {
  object.replace(placeholderOffset, placeholder.size(), placeholder.size(), '\0');
  object.resize((object.size() + 7) / 8 * 8);
  object += fatbin;
  return object.size() - fatbin.size();
}

bool embedInElf(std::string& object, const std::string& fatbin) {
  constexpr uint64_t tableField = 0x28, countField = 0x3c, mergeableStrings = 0x30;
  const auto table = readAt<uint64_t>(object, tableField);
  uint64_t count = readAt<uint16_t>(object, countField);
  // A count too large for its field stands in the first section's header.
  if (count == 0) count = readAt<ElfSection>(object, table).size;
  for (uint64_t index = 0; index < count; ++index) {
    const uint64_t place = table + index * sizeof(ElfSection);
    auto section = readAt<ElfSection>(object, place);
    if (!holdsOnlyPlaceholder(object, section.offset, section.size)) continue;
    section.offset = appendInPlaceOf(object, section.offset, fatbin);
    section.size = fatbin.size();
    section.flags &= ~mergeableStrings;
    section.entrySize = 0;
    std::memcpy(object.data() + place, &section, sizeof section);
    return true;
  }
  return false;
}

bool embedInCoff(std::string& object, const std::string& fatbin) {
  constexpr size_t sizeAndOffsetFields = 16;
  for (const Section& section : sectionsOf(object)) {
    const auto offset = uint64_t(section.contents.data() - object.data());
    if (!holdsOnlyPlaceholder(object, offset, section.contents.size())) continue;
    const uint32_t fields[] = {uint32_t(fatbin.size()),
                               uint32_t(appendInPlaceOf(object, offset, fatbin))};
    std::memcpy(object.data() + section.header + sizeAndOffsetFields, fields, sizeof fields);
    return true;
  }
  return false;
}

}  // namespace

std::string embedFatbin(std::string object, const std::string& fatbin) {
  const bool coff = isCoffObject(object);
  if (!coff && !object.starts_with("\177ELF")) throw cannotEmbed();
  if (!(coff ? embedInCoff : embedInElf)(object, fatbin) &&
      object.find(placeholder) != std::string::npos)
    throw cannotEmbed();
  return object;
}

}  // namespace reedcc
