#include <catch2/catch.hpp>

#include "FakeToolchain.h"
#include "plan/Architectures.h"

using namespace reedcc;
using namespace reedcc::testing;
using Catch::Contains;

namespace {

// As in "90: 90 ptx": each pass, and what is made of it.
std::string targetsOf(const std::string& line) {
  Words notes, passes;
  for (const DeviceTarget& target : resolveTargets(parse(line), fakeToolchain(), notes)) {
    Words made = target.realNames;
    if (target.embedsPtx) made.emplace_back("ptx");
    passes.push_back(target.virtualName + ": " + join(made, " "));
  }
  return join(passes, "; ");
}

std::string planRefusal(const std::string& line) {
  return refusalOf([&] { planOf(line); });
}

}  // namespace

TEST_CASE("Architectures mean what they mean to nvcc") {
  CHECK(targetsOf("") == "75: 75 ptx");
  CHECK(targetsOf("-arch=sm_90") == "90: 90 ptx");
  CHECK(targetsOf("-arch=compute_80") == "80: ptx");
  CHECK(targetsOf("-arch=compute_80 -code=sm_86,sm_90") == "80: 86 90");
  CHECK(targetsOf("-arch=sm_90a") == "90: ptx; 90a: 90a ptx");
  CHECK(targetsOf("-gencode arch=compute_100f,code=sm_103") == "100f: 103f");
  CHECK(targetsOf("-arch=all-major") == "75: 75; 80: 80; 90: 90; 100: 100 ptx");
  CHECK(targetsOf("-gencode arch=compute_90,code=sm_90 -gencode arch=compute_90,code=compute_90") ==
        "90: 90 ptx");
}

TEST_CASE("-arch=native builds without a GPU, and says for what") {
  CHECK_THAT(planOf("-arch=native a.cu").notes.at(0), Contains("sm_75"));
  Toolchain tools = fakeToolchain();
  tools.gpus = {86};
  CHECK_THAT(printed(planOf("-arch=native a.cu", tools), Stage::Ptxas), Contains("-arch=sm_86"));
}

TEST_CASE("The register limit reaches ptxas") {
  CHECK(printed(planOf("-c a.cu -maxrregcount 40 -maxrregcount 0"), Stage::Ptxas) ==
        printed(planOf("-c a.cu"), Stage::Ptxas));
  CHECK(printed(planOf("-c a.cu -arch=sm_90 -maxrregcount 32"), Stage::Ptxas) ==
        "ptxas -arch=sm_90 -m64 -maxrregcount=32 tmp/a.ptx -o tmp/a.sm_90.cubin");
  CHECK(printed(planOf("-c a.cu -arch=sm_90 -maxrregcount 0"), Stage::Ptxas) ==
        "ptxas -arch=sm_90 -m64 tmp/a.ptx -o tmp/a.sm_90.cubin");
}

TEST_CASE("Device code is optimised unless -G is given") {
  CHECK_THAT(printed(planOf("-O0 -c a.cu"), Stage::DevicePass), Contains(" -O3 "));
  CHECK_THAT(printed(planOf("-G -c a.cu"), Stage::DevicePass), Contains(" -O0 -g "));
}

TEST_CASE("Host flags reach the device pass only where they shape the source") {
  const Plan plan = planOf("-c a.cu -Xcompiler -DSHARED,-fwrapv");
  CHECK_THAT(printed(plan, Stage::HostPass), Contains("-DSHARED") && Contains("-fwrapv"));
  CHECK_THAT(printed(plan, Stage::DevicePass), Contains("-DSHARED") && !Contains("-fwrapv"));
}

TEST_CASE("The host pass waits for the fatbin only where it must") {
  const auto waits = [](const std::string& line) {
    for (const Job& job : planOf(line).jobs)
      if (job.stage == Stage::HostPass && !job.inputs.empty()) return true;
    return false;
  };
  CHECK_FALSE(waits("-c a.cu"));
  CHECK(waits("-c a.cu -Xcompiler -fsanitize=address"));
}

TEST_CASE("Objects are device-linked, since they may hold relocatable code") {
  CHECK(printed(planOf("a.cu"), Stage::Nvlink).empty());
  CHECK_THAT(printed(planOf("a.o b.a -lc"), Stage::Nvlink),
             Contains("a.o b.a -Lcuda/lib -lc -lcudadevrt"));
  CHECK(printed(planOf("a.o -nodlink"), Stage::Nvlink).empty());
}

TEST_CASE("Sources of one name get intermediate files of their own") {
  CHECK_THAT(printed(planOf("x/a.cu y/a.cu"), Stage::Link), Contains("tmp/a.o tmp/a_1.o"));
}

TEST_CASE("Outputs get nvcc's names") {
  const auto output = [](const std::string& line) { return planOf(line).products[0].destination; };
  CHECK(output("x/a.cu") == "a.out");
  CHECK(output("-c x/a.cu -odir out") == "out/a.o");
  CHECK(output("-ptx a.cu") == "a.ptx");
  CHECK(output("-dlink a.o") == "a_dlink.o");
  CHECK(output("-lib a.cu") == "a.a");
  CHECK(output("-M a.cu") == "-");
}

TEST_CASE("What can't be planned is refused with a fix") {
  CHECK_THAT(planRefusal("-arch=sm_35 a.cu"), Contains("sm_35") && Contains("sm_75, sm_80"));
  CHECK_THAT(planRefusal("-gencode arch=compute_90,code=sm_80 a.cu"), Contains("arch=compute_80"));
  CHECK_THAT(planRefusal("-c a.cu b.cu -o a.o"), Contains("-odir"));
  CHECK_THAT(planRefusal("-ptx -arch=all a.cu"), Contains("-fatbin"));
  CHECK_THAT(planRefusal("-ptx a.cpp"), Contains("-x cu"));
  CHECK_THAT(planRefusal("-O2"), Contains("no input files"));
}

TEST_CASE("An architecture that clang lacks is compiled as the nearest, under its own name") {
  Toolchain tools = fakeToolchain();
  append(tools.toolkit.architectures, {"107", "107a"});
  const Plan plan = planOf("-cubin -arch=sm_107a a.cu", tools);
  CHECK_THAT(printed(plan, Stage::DevicePass),
             Contains("--cuda-gpu-arch=sm_103a") && Contains("-D__CUDA_ARCH__=1070"));
  CHECK_THAT(printed(plan, Stage::BuiltIn), Contains("--target=sm_107a"));
}

TEST_CASE("A GPU that CUDA 13 has dropped gets the way to CUDA 12") {
  CHECK_THAT(planRefusal("-arch=sm_61 a.cu"), Contains("cuda-nvcc=12.9") && Contains("CUDA_PATH"));
}
