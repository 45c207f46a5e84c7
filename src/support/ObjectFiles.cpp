#include "support/ObjectFiles.h"

#include <cstring>

#include "support/Error.h"

namespace reedcc {
namespace {

constexpr std::string_view elfMagic = "\177ELF\2\1\1", archiveMagic = "!<arch>\n";
constexpr std::string_view thinMagic = "!<thin>\n";
constexpr uint64_t amd64 = 0x8664, elfHeaderSize = 64, memberHeaderSize = 60;

Error damaged() {
  return {.cause = "an object or archive is damaged", .fix = "delete it and build it again"};
}

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw damaged();
  return bytes.substr(offset, size);
}

uint64_t number(std::string_view bytes, uint64_t offset, size_t size) {
  uint64_t value = 0;
  std::memcpy(&value, slice(bytes, offset, size).data(), size);
  return value;
}

uint64_t decimal(std::string_view text) {
  const auto value = parseNumber(trim(text));
  if (!value || *value < 0) throw damaged();
  return uint64_t(*value);
}

std::string textAt(std::string_view bytes, uint64_t offset, std::string_view endings = {"\0", 1}) {
  const std::string_view rest = slice(bytes, offset, bytes.size() - offset);
  return std::string(rest.substr(0, rest.find_first_of(endings)));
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
  constexpr uint64_t takesNoSpace = 8;
  const uint64_t table = number(object, 0x28, 8), count = number(object, 0x3c, 2);
  const uint64_t names = number(object, table + number(object, 0x3e, 2) * elfHeaderSize + 24, 8);
  std::vector<Section> sections;
  for (uint64_t index = 1; index < count; ++index) {
    const uint64_t header = table + index * elfHeaderSize;
    const bool empty = number(object, header + 4, 4) == takesNoSpace;
    sections.push_back(
        {textAt(object, names + number(object, header, 4)),
         slice(object, number(object, header + 24, 8), empty ? 0 : number(object, header + 32, 8)),
         header});
  }
  return sections;
}

void put(std::string& bytes, uint64_t offset, uint64_t value, size_t size) {
  std::memcpy(bytes.data() + offset, &value, size);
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
  if (object.starts_with(elfMagic)) return elfSections(object);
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

std::string makeElfObject(const std::vector<Section>& sections) {
  constexpr uint64_t programData = 1, textTable = 3, relocatable = 1, x86 = 62, alignment = 8;
  std::string object(elfHeaderSize, '\0'), table(elfHeaderSize, '\0'), names(1, '\0');
  const auto align = [&] {
    object.resize((object.size() + alignment - 1) / alignment * alignment);
  };
  const auto add = [&](const std::string& name, uint64_t type, std::string_view contents) {
    std::string header(elfHeaderSize, '\0');
    put(header, 0, names.size(), 4);
    names += name + '\0';
    if (type == textTable) contents = names;
    put(header, 4, type, 4);
    put(header, 24, object.size(), 8);
    put(header, 32, contents.size(), 8);
    put(header, 48, alignment, 8);
    table += header;
    object += contents;
    align();
  };
  for (const Section& section : sections) add(section.name, programData, section.contents);
  add(".shstrtab", textTable, {});

  object.replace(0, elfMagic.size(), elfMagic);
  put(object, 0x10, relocatable, 2);
  put(object, 0x12, x86, 2);
  put(object, 0x14, /*version*/ 1, 4);
  put(object, 0x28, object.size(), 8);
  put(object, 0x34, elfHeaderSize, 2);
  put(object, 0x3a, elfHeaderSize, 2);
  put(object, 0x3c, sections.size() + 2, 2);
  put(object, 0x3e, sections.size() + 1, 2);
  return object + table;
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
