#include <catch2/catch.hpp>
#include <random>

#include "run/SavedBitcode.h"

using namespace reedcc;

namespace {

std::vector<SavedBitcode> randomModules(std::mt19937& random) {
  const auto bytes = [&] {
    std::string text(random() % 20, '\0');
    for (char& byte : text) byte = static_cast<char>(random() % 3 == 0 ? random() : 0);
    return text;
  };
  const auto words = [&] {
    Words list(random() % 4);
    std::ranges::generate(list, bytes);
    return list;
  };
  std::vector<SavedBitcode> modules(1 + random() % 3);
  for (SavedBitcode& module : modules) module = {bytes(), words(), words(), bytes()};
  return modules;
}

}  // namespace

TEST_CASE("saved bitcode reads back as it was written") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::vector<SavedBitcode> modules = randomModules(random);
    REQUIRE(parseSavedBitcode(formatSavedBitcode(modules)) == modules);
  }
}

TEST_CASE("saved bitcode that is cut short gives no part of a module") {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const std::vector<SavedBitcode> modules = randomModules(random);
    const std::string bytes = formatSavedBitcode(modules);
    const auto read = parseSavedBitcode(bytes.substr(0, random() % bytes.size()));
    REQUIRE(read.size() < modules.size());
    REQUIRE(std::equal(read.begin(), read.end(), modules.begin()));
  }
}

TEST_CASE("another release's bitcode is passed over") {
  std::string bytes = formatSavedBitcode({{"90", {}, {}, "BC"}});
  bytes[bytes.find("reedcc ") + 7] ^= 1;
  CHECK(parseSavedBitcode(bytes).empty());
}
