#include <catch2/catch.hpp>
#include <random>

#include "FakeToolchain.h"
#include "options/ClangArguments.h"
#include "options/Option.h"
#include "support/MakeRule.h"

using namespace reedcc;
using namespace reedcc::testing;
using Catch::Contains;

namespace {

std::string refusal(const std::string& line) {
  return refusalOf([&] { parse(line); });
}

Words randomWords(std::mt19937& random, std::string_view letters) {
  Words words(1 + random() % 5);
  for (std::string& word : words)
    for (size_t length = 1 + random() % 8; length > 0; --length)
      word += letters[random() % letters.size()];
  return words;
}

}  // namespace

TEST_CASE("Each spelling of a value gives the same request") {
  const std::string spelling = GENERATE("-Ia -Ib", "-I a -I b", "-I=a,b", "--include-path a,b",
                                        "--include-path=a --include-path b", "'-I\"a\"' -I b");
  CHECK(parse(spelling).includeFolders == Words{"a", "b"});
}

TEST_CASE("Whole names are not taken for one-letter options") {
  const Request request = parse("-lineinfo -use_fast_math -G a.cu -lib -lm");
  CHECK(request.lineInfo);
  CHECK(request.floatingPoint.fastIntrinsics);
  CHECK(request.phase == Phase::Library);
  CHECK(request.libraries == Words{"m"});
  CHECK(request.inputs[0].text == "a.cu");
}

TEST_CASE("Lists split at commas as nvcc's do") {
  CHECK(parse(R"('-DA=1,B' '-DC=x\,y' '-DD="p,q"')").macroFlags ==
        Words{"-DA=1", "-DB", "-DC=x,y", "-DD=\"p,q\""});
  CHECK(parse(R"(-Xcompiler ',"-O2","-g"' -Xcompiler '-Wall -W,-pg')").hostFlags ==
        Words{"-O2", "-g", "-Wall", "-W", "-pg"});
  const std::string codes = GENERATE("[sm_90,compute_90]", R"(\"sm_90,compute_90\")");
  CHECK(parse("-gencode arch=compute_90,code=" + codes).generatedCodes[0].codes ==
        Words{"sm_90", "compute_90"});
}

TEST_CASE("A floating-point switch overrides --use_fast_math wherever it stands") {
  CHECK_FALSE(parse("-ftz=false --use_fast_math").floatingPoint.flushToZero);
  CHECK_FALSE(parse("-ftz=false --use_fast_math").floatingPoint.preciseDivision);
}

TEST_CASE("No two options share a spelling") {
  for (const Option& option : optionTable()) {
    CHECK(findOption(option.name) == &option);
    if (!option.shortName.empty()) CHECK(findOption(option.shortName) == &option);
  }
}

TEST_CASE("Bad options are refused with a fix") {
  CHECK_THAT(refusal("--use-fast-math"), Contains("nearest option is --use_fast_math"));
  CHECK_THAT(refusal("-fPIC"), Contains("-Xcompiler"));
  CHECK_THAT(refusal("-rdc=yes"), Contains("true, false"));
  CHECK_THAT(refusal("-maxrregcount many"), Contains("takes a number"));
  CHECK_THAT(refusal("a.cu -o"), Contains("-o needs a value"));
  CHECK_THAT(refusal("--enable-tile"), Contains("Tile C++"));
  CHECK_THAT(refusal("--optix-ir"), Contains("-ptx"));
  CHECK_THAT(refusal("notes.txt"), Contains("-x cu"));
}

TEST_CASE("Unknown options are forwarded only on request") {
  const Request request = parse("-forward-unknown-to-host-compiler -fPIC -march=native -Wl,-z,now");
  CHECK(request.hostFlags == Words{"-fPIC", "-march=native"});
  CHECK(request.inputs[0].text == "-Wl,-z,now");
}

TEST_CASE("Under the name clang++, clang's meaning wins") {
  const Request request = parseClangArguments(splitWords(
      "-x cuda a.cpp --offload-arch=sm_80 -fgpu-rdc -Werror b.cpp -DA=1,2 -lineinfo -fPIC", ""));
  CHECK(request.inputs.size() == 2);
  CHECK(request.inputs[1].kind == InputKind::Cuda);
  CHECK(request.generatedCodes[0].codes == Words{"sm_80", "compute_80"});
  CHECK((request.relocatable && request.lineInfo));
  CHECK(request.macroFlags == Words{"-DA=1,2"});
  CHECK(request.clangFlags == Words{"-Werror", "-fPIC"});
}

TEST_CASE("Only CUDA commands are taken from clang++") {
  CHECK(concernsCuda({"-c", "a.cu"}));
  CHECK(concernsCuda({"-fgpu-rdc", "a.o"}));
  CHECK_FALSE(concernsCuda({"-c", "a.cpp", "-o", "a.cu"}));
  CHECK_FALSE(concernsCuda({"-x", "c++", "a.cu"}));
}

TEST_CASE("Quoted words and make rules read back as they were written") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const Words words = randomWords(random, "ab \t\n\"'\\$#,=\xC3\xA9");
    REQUIRE(splitWords(shellJoin(words), "") == words);
    const Words files = randomWords(random, "ab/. $#%\xC3\xA9");
    REQUIRE(parsePrerequisites(formatRule("a.o", files, round % 2)) == files);
  }
}

TEST_CASE("Any command line is planned, or refused with a fix") {
  std::mt19937 random(2);
  const Words others = split("a.cu b.cpp c.o d.ptx sm_90 compute_80 true 4 cu , -", ' ');
  int planned = 0;
  for (int round = 0; round < 2000; ++round) {
    Words words{"main.cu"};
    for (size_t count = random() % 6; count > 0; --count)
      words.emplace_back(random() % 2 ? others[random() % others.size()]
                                      : optionTable()[random() % optionTable().size()].name);
    const std::string said = refusalOf([&] { planOf(shellJoin(words)); });
    planned += said.empty();
    if (!said.empty()) REQUIRE_THAT(said, Contains("fix: "));
  }
  CHECK(planned > 200);
}
