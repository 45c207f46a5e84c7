#include <catch2/catch.hpp>
#include <random>

#include "remote/Parcel.h"

using namespace reedcc;

TEST_CASE("a parcel carries any bytes, and one that is cut short is refused") {
  std::mt19937 random(1);
  const auto bytes = [&] {
    std::string text(random() % 300, '\0');
    for (char& byte : text) byte = static_cast<char>(random());
    return text;
  };
  for (int round = 0; round < 200; ++round) {
    const WorkOrder order{.arguments = {bytes(), bytes()}, .headers = {{bytes(), bytes()}}};
    const std::string packed = pack(order);
    const WorkOrder read = unpackOrder(packed).value();
    REQUIRE(read.arguments == order.arguments);
    REQUIRE(read.headers == order.headers);
    REQUIRE(!unpackOrder(packed.substr(0, random() % packed.size())));
    REQUIRE(!unpackResult(packed));
  }
}
