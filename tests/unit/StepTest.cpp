#include <catch2/catch.hpp>

#include "FakeToolchain.h"

using namespace reedcc;
using namespace reedcc::testing;
using Catch::Contains;

TEST_CASE("A printed step reads back as the same step") {
  size_t steps = 0;
  for (const char* line :
       {"-c 'a=b c.cu' -MD -MP -MT 'x = y' -arch=sm_100f", "-E a.cu", "-lib a.cu"})
    for (const Job& job : planOf(line).jobs) {
      if (!job.step) continue;
      const Words arguments(job.command.begin() + 2, job.command.end());
      CHECK(argumentsOf(parseStep(arguments)) == arguments);
      ++steps;
    }
  CHECK(steps > 8);
}

TEST_CASE("A step with a field missing, repeated or unknown is refused") {
  const auto refusal = [](const std::string& line) {
    return refusalOf([&] { parseStep(splitWords(line, "")); });
  };
  CHECK(refusal("copy-if-present --input=a --output=b").empty());
  for (const char* line : {"", "copy", "copy-if-present --input=a", "copy-if-present a b",
                           "copy-if-present --input=a --input=b --output=c",
                           "copy-if-present --input=a --output=b --mode=c",
                           "merge-dependencies --target=a --phony-targets=maybe --output=b"})
    CHECK_THAT(refusal(line), Contains("--dryrun"));
}
