#include "support/Elf.h"

#include "support/Bytes.h"

namespace reedcc::elf {
namespace {

struct FileHeader {
  char identity[16];
  uint16_t type, machine;
  uint32_t version;
  uint64_t entry, segmentTable, sectionTable;
  uint32_t flags;
  uint16_t size, segmentSize, segmentCount, sectionSize, sectionCount, namesIndex;
};

enum SectionType : uint32_t { Null = 0, ProgramBits = 1, StringTable = 3, NoBits = 8 };

}  // namespace

uint64_t Section::sizeInFile() const {
  return header.type == Null || header.type == NoBits ? 0 : header.size;
}

std::vector<Section> readSections(const ReadBytes& read) {
  constexpr uint16_t extendedIndex = 0xffff;
  const auto file = valueAt<FileHeader>(read(0, sizeof(FileHeader)), 0);
  if (file.sectionTable == 0) return {};
  // A count or an index that is too large for its field stands in the null section's header.
  const auto null = valueAt<SectionHeader>(read(file.sectionTable, sizeof(SectionHeader)), 0);
  const uint64_t count = file.sectionCount != 0 ? file.sectionCount : null.size;
  const uint64_t namesIndex = file.namesIndex != extendedIndex ? file.namesIndex : null.link;
  if (count > UINT32_MAX) throw damagedFile();

  const std::string table = read(file.sectionTable, count * sizeof(SectionHeader));
  const auto namesHeader = valueAt<SectionHeader>(table, namesIndex * sizeof(SectionHeader));
  const std::string names = read(namesHeader.offset, namesHeader.size);
  std::vector<Section> sections;
  for (uint64_t offset = 0; offset < table.size(); offset += sizeof(SectionHeader)) {
    const auto header = valueAt<SectionHeader>(table, offset);
    sections.push_back({textAt(names, header.name), header, file.sectionTable + offset});
  }
  return sections;
}

std::vector<Section> readSections(std::string_view file) {
  return readSections(
      [&](uint64_t offset, uint64_t size) { return std::string(slice(file, offset, size)); });
}

bool isRelocatable(std::string_view file) { return valueAt<FileHeader>(file, 0).type == 1; }

std::string makeObject(const std::vector<std::pair<std::string, std::string_view>>& sections) {
  constexpr uint16_t relocatable = 1, amd64 = 62, alignment = 8;
  std::string object(sizeof(FileHeader), '\0'), table(sizeof(SectionHeader), '\0'), names(1, '\0');
  const auto add = [&](const std::string& name, SectionType type, std::string_view contents) {
    const auto nameOffset = uint32_t(names.size());
    names += name + '\0';
    if (type == StringTable) contents = names;
    table += bytesOf(SectionHeader{.name = nameOffset,
                                   .type = type,
                                   .offset = object.size(),
                                   .size = contents.size(),
                                   .alignment = alignment});
    object += contents;
    object.resize((object.size() + alignment - 1) / alignment * alignment);
  };
  for (const auto& [name, contents] : sections) add(name, ProgramBits, contents);
  add(".shstrtab", StringTable, {});

  FileHeader file{.type = relocatable,
                  .machine = amd64,
                  .version = 1,
                  .sectionTable = object.size(),
                  .size = sizeof(FileHeader),
                  .sectionSize = sizeof(SectionHeader),
                  .sectionCount = uint16_t(sections.size() + 2),
                  .namesIndex = uint16_t(sections.size() + 1)};
  magic.copy(file.identity, magic.size());
  return object.replace(0, sizeof file, bytesOf(file)) + table;
}

}  // namespace reedcc::elf
