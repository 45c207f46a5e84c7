// The GPU tier's comparison, on results made up here.
#include <catch2/catch.hpp>

#include "gpu/Results.h"

namespace reedcc::suite {
namespace {

std::string fileWith(uint32_t value, const std::string& tolerance = "0 ") {
  return "kernel real 4 1 none " + tolerance + "\n" +
         std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

bool agree(uint32_t ours, uint32_t reference, const std::string& tolerance = "0 ") {
  return compareResult("kernel", parseResults(fileWith(ours, tolerance)),
                       parseResults(fileWith(reference, tolerance)))
      .empty();
}

}  // namespace

TEST_CASE("results are compared bit for bit, unless a kernel gives a reason", "[machinery]") {
  CHECK(agree(0x3f800020, 0x3f800020));
  CHECK_FALSE(agree(0x3f800001, 0x3f800000));
  CHECK_FALSE(agree(0x80000000, 0));
  CHECK(agree(0x3f800001, 0x3f7fffff, "2 a reason"));
  CHECK_FALSE(agree(0x3f800002, 0x3f7fffff, "2 a reason"));
  CHECK_FALSE(agree(0x7f800000, 0x7f7fffff, "2 a reason"));
  CHECK_THROWS_WITH(parseResults(fileWith(0, "2 ")), Catch::Contains("needs a reason"));
  CHECK_THROWS_WITH(parseResults("kernel real 4 1 none 0 \nab"), Catch::Contains("cut short"));
}

}  // namespace reedcc::suite
