// Which of NVIDIA's tools each option reaches. The reference is `nvcc --dryrun`.
#include <catch2/catch.hpp>

#include "FakeToolchain.h"

using namespace reedcc;
using namespace reedcc::testing;
using Catch::Contains;

TEST_CASE("The JIT compiler gets the flags that shape code, and no others") {
  const Plan plan = planOf("-c a.cu -Xptxas -dlcm=cg -maxrregcount 32 -e k -res-usage -w");
  CHECK_THAT(printed(plan, Stage::Fatbinary), Contains(" --cmdline=-dlcm=cg -maxrregcount=32  --"));
  CHECK_THAT(printed(plan, Stage::Ptxas),
             Contains("--entry=k --verbose --disable-warnings -dlcm=cg"));
}

TEST_CASE("Flags for compile time reach a ptxas that knows them") {
  const std::string line = "-c a.cu -Ofc=mid -split-compile 4";
  Toolchain tools = fakeToolchain();
  CHECK_THAT(printed(planOf(line, tools), Stage::Ptxas), !Contains("compile="));
  tools.toolkit.ptxasOptions = {"--Ofast-compile", "--split-compile"};
  CHECK_THAT(printed(planOf(line, tools), Stage::Ptxas),
             Contains("--Ofast-compile=mid --split-compile=4"));
}

TEST_CASE("nvlink hears of -Werror all-warnings and -shared") {
  CHECK_THAT(printed(planOf("a.o -Werror all-warnings -shared"), Stage::Nvlink),
             Contains("--warning-as-error --shared"));
}

TEST_CASE("-dlto and -r make relocatable code") {
  for (const char* line : {"-c -dlto a.cu", "-c -lto -rdc=false a.cu", "-r a.cu"})
    CHECK_THAT(printed(planOf(line), Stage::Ptxas), Contains("--compile-only"));
}

TEST_CASE("-odir goes before the target that -MT names") {
  CHECK_THAT(printed(planOf("-M a.cu -odir 'my obj' -MT x.o"), Stage::BuiltIn),
             Contains("--target=my\\ obj/x.o "));
  CHECK_THAT(printed(planOf("-M a.cu -MT x.o"), Stage::BuiltIn), Contains("--target=x.o "));
}

TEST_CASE("Of several phases the one that stops first wins") {
  CHECK(parse("-c -ptx").phase == Phase::Ptx);
  CHECK(parse("-fatbin -c").phase == Phase::Fatbin);
  CHECK(parse("-ptx -cubin").phase == Phase::Ptx);
  CHECK(parse("-c -lib").phase == Phase::Object);
  CHECK(parse("-cubin -dc").phase == Phase::Cubin);
  CHECK(parse("-cubin -dc").relocatable);
}
