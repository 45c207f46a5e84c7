// ELF and COFF objects and their archives, as far as device code needs them. What is returned
// points into the bytes that were given. Each function throws Error for a damaged file.
#pragma once

#include <cstdint>

#include "support/Text.h"

namespace reedcc {

struct Section {
  std::string name;
  std::string_view contents;
  size_t header = 0;  // Where the file describes it.
};

struct ArchiveMember {
  std::string name;
  std::optional<std::string_view> contents;  // A thin archive holds only names.
};

bool isArchive(std::string_view bytes);
bool isCoffObject(std::string_view bytes);
// None if the bytes are no 64-bit object.
std::vector<Section> sectionsOf(std::string_view object);
std::vector<ArchiveMember> membersOf(std::string_view archive);

// With no index.
std::string makeArchive(const Words& objects);

}  // namespace reedcc
