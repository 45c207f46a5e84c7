#include <catch2/catch.hpp>
#include <random>
#include <set>

#include "model/RegisterLimits.h"
#include "support/Bytes.h"
#include "support/CubinResources.h"
#include "support/Elf.h"

namespace reedcc {
namespace {

std::string cubinWithAttributes(const std::string& attributes) {
  const std::string names("\0scale\0", 7);
  std::string symbols(48, '\0');
  symbols[24] = 1;     // The second symbol's name.
  symbols[29] = 0x10;  // It is a kernel.
  return elf::makeObject({{".nv.info", attributes}, {".symtab", symbols}, {".strtab", names}});
}

std::string attributeOfSecondSymbol(uint8_t kind, uint32_t value) {
  return std::string{4, char(kind), 8, 0} + bytesOf(uint32_t{1}) + bytesOf(value);
}

}  // namespace

TEST_CASE("The largest block shrinks past seven register counts") {
  std::set<unsigned> limits;
  for (unsigned registers = 0; registers <= 255; ++registers) {
    CHECK(kernelRegisterLimit(registers) >= registers);
    limits.insert(kernelRegisterLimit(registers));
  }
  CHECK(limits == std::set<unsigned>{64, 72, 80, 96, 128, 168, 256});
  CHECK(functionRegisterLimit(20) == 32);
  CHECK(functionRegisterLimit(33) == 40);
}

TEST_CASE("A cubin gives each function's registers and frame") {
  const std::string unsized{3, 0x5f, 1, 1};
  const auto functions = readResources(cubinWithAttributes(
      attributeOfSecondSymbol(0x2f, 72) + unsized + attributeOfSecondSymbol(0x11, 160)));
  REQUIRE(functions.size() == 1);
  CHECK(functions.at("scale").isKernel);
  CHECK(functions.at("scale").registers == 72);
  CHECK(functions.at("scale").frameBytes == 160);
}

TEST_CASE("Damaged attributes of a cubin are read or refused") {
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string attributes = attributeOfSecondSymbol(0x2f, 72) + attributeOfSecondSymbol(0x11, 8);
    attributes[random() % attributes.size()] = char(random());
    try {
      // Outside CHECK, which would catch the refusal itself.
      const auto functions = readResources(cubinWithAttributes(attributes));
      CHECK(functions.size() <= 2);
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

}  // namespace reedcc
