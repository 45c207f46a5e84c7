// The sections of 64-bit ELF files. Every machine that reedcc runs on is little-endian, as they
// are.
#pragma once

#include <cstdint>
#include <functional>

#include "support/Text.h"

namespace reedcc::elf {

inline constexpr std::string_view magic = "\177ELF\2\1\1";

struct SectionHeader {
  uint32_t name, type;
  uint64_t flags, address, offset, size;
  uint32_t link, info;
  uint64_t alignment, entrySize;
};

struct Section {
  std::string name;
  SectionHeader header;
  uint64_t headerOffset;

  uint64_t sizeInFile() const;
};

// Gives a part of the file, which may be too large to read whole. Throws Error past its end.
using ReadBytes = std::function<std::string(uint64_t offset, uint64_t size)>;

// By their indices, so the first is the null section. Throws Error for a damaged file.
std::vector<Section> readSections(const ReadBytes& read);
std::vector<Section> readSections(std::string_view file);

// Whether the file is an object that is still to be linked.
bool isRelocatable(std::string_view file);

// A relocatable object with these names and contents, and no symbols.
std::string makeObject(const std::vector<std::pair<std::string, std::string_view>>& sections);

}  // namespace reedcc::elf
