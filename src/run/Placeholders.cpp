#include "run/Placeholders.h"

#include "support/Bytes.h"
#include "support/Elf.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

Error cannotEmbed() {
  return {.cause = "the host object has no section that the device code can be put into",
          .fix = "remove the host flag that changes the object's format or its global variables"};
}

bool holdsOnlyPlaceholder(const Section& section, std::string_view placeholder) {
  // clang ends the fatbin with a zero byte.
  return section.contents.starts_with(placeholder) &&
         section.contents.size() <= placeholder.size() + 1;
}

// The placeholder's section is pointed at the end of the file, so nothing else has to move.
uint64_t appendInPlaceOf(std::string& object, std::string_view old, const std::string& contents) {
  object.replace(old.data() - object.data(), old.size(), old.size(), '\0');
  object.resize((object.size() + 7) / 8 * 8);
  object += contents;
  return object.size() - contents.size();
}

void pointElfSectionAt(std::string& object, uint64_t headerOffset, uint64_t offset, uint64_t size) {
  constexpr uint64_t mergeableStrings = 0x30;
  auto header = valueAt<elf::SectionHeader>(object, headerOffset);
  header.offset = offset;
  header.size = size;
  header.flags &= ~mergeableStrings;
  header.entrySize = 0;
  object.replace(headerOffset, sizeof header, bytesOf(header));
}

void pointCoffSectionAt(std::string& object, uint64_t headerOffset, uint64_t offset,
                        uint64_t size) {
  constexpr size_t sizeAndOffsetFields = 16;
  const uint32_t fields[] = {uint32_t(size), uint32_t(offset)};
  object.replace(headerOffset + sizeAndOffsetFields, sizeof fields, bytesOf(fields));
}

}  // namespace

std::string fillPlaceholder(std::string object, std::string_view placeholder,
                            const std::string& contents) {
  const bool coff = isCoffObject(object);
  if (!coff && !object.starts_with(elf::magic)) throw cannotEmbed();
  for (const Section& section : sectionsOf(object)) {
    if (!holdsOnlyPlaceholder(section, placeholder)) continue;
    const uint64_t offset = appendInPlaceOf(object, section.contents, contents);
    (coff ? pointCoffSectionAt : pointElfSectionAt)(object, section.header, offset,
                                                    contents.size());
    return object;
  }
  if (contains(object, placeholder)) throw cannotEmbed();
  return object;
}

}  // namespace reedcc
