#include <catch2/catch.hpp>

#include "run/Placeholders.h"
#include "support/Bytes.h"
#include "support/Elf.h"
#include "support/ObjectFiles.h"

using namespace reedcc;

namespace {

// As a file with more than 65,279 sections has them: in the header of the null section.
std::string withExtendedCounts(std::string object) {
  constexpr size_t countField = 0x3c;
  const auto sections = elf::readSections(object);
  elf::SectionHeader null{.size = sections.size(), .link = uint32_t(sections.size() - 1)};
  object.replace(sections[0].headerOffset, sizeof null, bytesOf(null));
  return object.replace(countField, 4, std::string("\0\0\xff\xff", 4));
}

}  // namespace

TEST_CASE("Objects with extended section counts are read and embedded into") {
  const std::string object = withExtendedCounts(
      elf::makeObject({{".text", "code"}, {".nv_fatbin", "reedcc: the device code goes here"}}));
  const std::string embedded = fillPlaceholder(object, fatbinPlaceholder, "the fatbin");
  const std::vector<Section> sections = sectionsOf(embedded);
  REQUIRE(sections.size() == 4);
  CHECK(sections[1].contents == "code");
  CHECK(sections[2].name == ".nv_fatbin");
  CHECK(sections[2].contents == "the fatbin");
}
