#include "support/ObjectFiles.h"

#include "support/Bytes.h"
#include "support/Elf.h"

namespace reedcc {
namespace {

constexpr std::string_view archiveMagic = "!<arch>\n", thinMagic = "!<thin>\n";
constexpr uint64_t amd64 = 0x8664, memberHeaderSize = 60;

uint64_t number(std::string_view bytes, uint64_t offset, size_t size) {
  uint64_t value = 0;
  std::memcpy(&value, slice(bytes, offset, size).data(), size);
  return value;
}

uint64_t decimal(std::string_view text) {
  const auto value = parseNumber(trim(text));
  if (!value || *value < 0) throw damagedFile();
  return uint64_t(*value);
}

// Objects with more than 65,279 sections have a longer header.
bool isBigCoff(std::string_view bytes) {
  return bytes.size() >= 56 && number(bytes, 0, 8) == (amd64 << 48 | 0x0002'ffff'0000);
}

std::vector<Section> coffSections(std::string_view object) {
  constexpr uint64_t headerSize = 40;
  const bool big = isBigCoff(object);
  const uint64_t count = big ? number(object, 44, 4) : number(object, 2, 2);
  const uint64_t longNames =
      number(object, big ? 48 : 8, 4) + number(object, big ? 52 : 12, 4) * (big ? 20 : 18);
  std::vector<Section> sections;
  for (uint64_t index = 0; index < count; ++index) {
    const uint64_t header = (big ? 56 : 20) + index * headerSize;
    std::string name = textAt(slice(object, header, 8), 0);
    // A long name stands elsewhere. Past ten million bytes its place is written in base 64.
    if (name.starts_with('/')) {
      constexpr std::string_view digits =
          "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
      uint64_t place = name.starts_with("//") ? 0 : decimal(name.substr(1));
      if (name.starts_with("//"))
        for (const char digit : name.substr(2)) place = place * 64 + digits.find(digit);
      name = textAt(object, longNames + place);
    }
    const uint64_t offset = number(object, header + 20, 4);
    const uint64_t size = offset == 0 ? 0 : number(object, header + 16, 4);
    sections.push_back({name, slice(object, offset, size), header});
  }
  return sections;
}

std::vector<Section> elfSections(std::string_view object) {
  std::vector<Section> sections;
  for (const elf::Section& section : elf::readSections(object))
    sections.push_back({section.name, slice(object, section.header.offset, section.sizeInFile()),
                        section.headerOffset});
  return sections;
}

std::string padded(std::string text, size_t width) {
  text.resize(width, ' ');
  return text;
}

}  // namespace

bool isArchive(std::string_view bytes) { return startsWithAny(bytes, {archiveMagic, thinMagic}); }

bool isCoffObject(std::string_view bytes) {
  return (bytes.size() >= 20 && number(bytes, 0, 2) == amd64) || isBigCoff(bytes);
}

std::vector<Section> sectionsOf(std::string_view object) {
  if (object.starts_with(elf::magic)) return elfSections(object);
  return isCoffObject(object) ? coffSections(object) : std::vector<Section>();
}

std::vector<ArchiveMember> membersOf(std::string_view archive) {
  std::vector<ArchiveMember> members;
  std::string_view longNames;
  for (uint64_t place = archiveMagic.size(); place < archive.size(); place += place % 2) {
    const std::string_view header = slice(archive, place, memberHeaderSize);
    std::string name = trim(header.substr(0, 16));
    const bool hasLongName = name.size() > 1 && name[0] == '/' && std::isdigit(name[1]);
    const bool isTable = name.starts_with('/') && !hasLongName;
    std::optional<std::string_view> contents;
    place += memberHeaderSize;
    if (isTable || !archive.starts_with(thinMagic)) {
      contents = slice(archive, place, decimal(header.substr(48, 10)));
      place += contents->size();
    }
    if (name == "//") longNames = *contents;
    if (isTable) continue;
    if (hasLongName) name = textAt(longNames, decimal(split(name, '/')[0]), {"\n\0", 2});
    if (name.ends_with('/')) name.pop_back();
    members.push_back({name, contents});
  }
  return members;
}

std::string makeArchive(const Words& objects) {
  std::string archive(archiveMagic);
  for (size_t index = 0; index < objects.size(); ++index) {
    archive += padded(std::to_string(index) + ".o/", 16) + padded("0", 12) + padded("0", 6) +
               padded("0", 6) + padded("644", 8) +
               padded(std::to_string(objects[index].size()), 10) + "`\n" + objects[index];
    if (archive.size() % 2 != 0) archive += '\n';
  }
  return archive;
}

}  // namespace reedcc
