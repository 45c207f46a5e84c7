#include "support/SharedLibraries.h"

#include <cstdint>
#include <fstream>

#include "support/Bytes.h"
#include "support/Elf.h"
#include "support/Path.h"

namespace reedcc {
namespace {

class BinaryFile {
 public:
  explicit BinaryFile(const std::string& path)
      : path_(path), stream_(fs::path(path).c_str(), std::ios::binary) {}

  // Both formats, and every machine that reedcc runs on, are little-endian.
  uint64_t number(uint64_t offset, int size) {
    uint64_t value = 0;
    expect(
        !stream_.seekg(std::streamoff(offset)).read(reinterpret_cast<char*>(&value), size).fail());
    return value;
  }

  std::string bytes(uint64_t offset, uint64_t size) {
    expect(size <= uint64_t(stream_.seekg(0, std::ios::end).tellg()));
    std::string value(size, '\0');
    expect(!stream_.seekg(std::streamoff(offset)).read(value.data(), std::streamsize(size)).fail());
    return value;
  }

  std::string text(uint64_t offset) {
    std::string value;
    expect(!std::getline(stream_.seekg(std::streamoff(offset)), value, '\0').fail());
    return value;
  }

  void expect(bool condition) const {
    if (!condition)
      throw Error{.cause = path_ + " is missing, damaged, or not made for 64-bit x86",
                  .fix = "build or install it again"};
  }

 private:
  std::string path_;
  std::ifstream stream_;
};

class PortableExecutable : public BinaryFile {
 public:
  enum Table { Exports, Imports };

  explicit PortableExecutable(const std::string& path) : BinaryFile(path) {
    constexpr uint64_t signature = 0x4550, magicOf64Bits = 0x20b, sectionSize = 40;
    const uint64_t header = number(0x3c, 4), optionalHeader = header + 24;
    expect(number(header, 4) == signature && number(optionalHeader, 2) == magicOf64Bits);
    tables_ = optionalHeader + 112;
    uint64_t section = optionalHeader + number(header + 20, 2);
    for (uint64_t left = number(header + 6, 2); left > 0; --left, section += sectionSize)
      sections_.push_back({.address = number(section + 12, 4),
                           .size = number(section + 16, 4),
                           .offset = number(section + 20, 4)});
  }

  // Reads the address at `offset`, and gives the place in the file that it stands for. Null stays.
  uint64_t follow(uint64_t offset) {
    const uint64_t address = number(offset, 4);
    for (const Section& section : sections_)
      if (address - section.address < section.size)
        return section.offset + address - section.address;
    expect(address == 0);
    return 0;
  }

  uint64_t find(Table table) { return follow(tables_ + 8 * uint64_t(table)); }

 private:
  struct Section {
    uint64_t address, size, offset;
  };
  uint64_t tables_ = 0;
  std::vector<Section> sections_;
};

}  // namespace

Words dllExports(const std::string& path) {
  PortableExecutable file(path);
  Words names;
  const uint64_t table = file.find(PortableExecutable::Exports);
  if (table == 0) return names;
  const uint64_t count = file.number(table + 24, 4), addresses = file.follow(table + 32);
  for (uint64_t index = 0; index < count; ++index)
    names.push_back(file.text(file.follow(addresses + 4 * index)));
  return names;
}

Words dllImports(const std::string& path) {
  constexpr uint64_t entrySize = 20;
  PortableExecutable file(path);
  Words names;
  for (uint64_t entry = file.find(PortableExecutable::Imports); entry != 0; entry += entrySize) {
    const uint64_t name = file.follow(entry + 12);
    if (name == 0) break;
    names.push_back(file.text(name));
  }
  return names;
}

Words elfExportedFunctions(const std::string& path) {
  struct Symbol {
    uint32_t name;
    uint8_t kind, visibility;
    uint16_t section;
    uint64_t address, size;
  };
  constexpr uint32_t dynamicSymbols = 11, function = 2;
  BinaryFile file(path);
  file.expect(file.bytes(0, elf::magic.size()) == elf::magic);
  const auto sections =
      elf::readSections([&](uint64_t offset, uint64_t size) { return file.bytes(offset, size); });
  Words names;
  for (const auto& [name, header, headerOffset] : sections) {
    if (header.type != dynamicSymbols) continue;
    file.expect(header.link < sections.size());
    const elf::SectionHeader& textsHeader = sections[header.link].header;
    const std::string symbols = file.bytes(header.offset, header.size);
    const std::string texts = file.bytes(textsHeader.offset, textsHeader.size);
    for (uint64_t offset = 0; offset < symbols.size(); offset += sizeof(Symbol)) {
      const auto symbol = valueAt<Symbol>(symbols, offset);
      if (symbol.section != 0 && (symbol.kind & 0xf) == function)
        names.push_back(textAt(texts, symbol.name));
    }
  }
  return names;
}

}  // namespace reedcc
