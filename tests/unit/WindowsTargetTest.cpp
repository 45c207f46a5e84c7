#include <catch2/catch.hpp>
#include <random>

#include "FakeToolchain.h"
#include "discover/WindowsLibraries.h"
#include "discover/WindowsTarget.h"
#include "model/Target.h"
#include "os/Files.h"
#include "support/Elf.h"
#include "support/ObjectFiles.h"
#include "support/SharedLibraries.h"

using namespace reedcc;
using namespace reedcc::testing;
using Catch::Contains;

namespace {

Plan windowsPlan(const std::string& line, const std::string& nvlink = "nvlink") {
  Toolchain tools = fakeToolchain();
  tools.target = windowsTarget;
  tools.toolkit.nvlink = nvlink;
  return planOf(line, tools);
}

std::string randomBytes(std::mt19937& random, size_t most) {
  std::string bytes(random() % most, '\0');
  for (char& byte : bytes) byte = char(random());
  return bytes;
}

}  // namespace

TEST_CASE("Each spelling of the MinGW triple means the same") {
  for (const char* triple : {"x86_64-w64-windows-gnu", "x86_64-pc-mingw32", "X86_64-W64-MinGW32"})
    CHECK(canonicalTarget(triple) == windowsTarget);
  CHECK(canonicalTarget("aarch64-linux-gnu") == "aarch64-linux-gnu");
  CHECK_THAT(refusalOf([] { canonicalTarget("windows"); }), Contains("x86_64-w64-mingw32"));
}

TEST_CASE("Windows programs get Windows' endings") {
  CHECK(windowsPlan("a.cu").products[0].destination == "a.exe");
  CHECK(windowsPlan("a.cu -o v1.0/app").products[0].destination == "v1.0/app.exe");
  CHECK(windowsPlan("a.cu -shared -o part").products[0].destination == "part.dll");
  CHECK(windowsPlan("a.cu -shared -o part.pyd").products[0].destination == "part.pyd");
}

TEST_CASE("The device pass follows the host's flags that change layouts and macros") {
  CHECK_THAT(
      printed(windowsPlan("-c a.cu -Xcompiler -mno-ms-bitfields,-municode"), Stage::DevicePass),
      Contains("-mno-ms-bitfields -DUNICODE"));
}

TEST_CASE("Each nvlink gets objects and libraries in the form that it reads") {
  CHECK_THAT(printed(windowsPlan("x.obj -lm"), Stage::Nvlink), Contains(" tmp/a_dlink.elf/x.o "));
  const Plan native = windowsPlan("x.obj -lm", "nvlink.exe");
  CHECK_THAT(printed(native, Stage::Nvlink), Contains(" x.obj "));
  CHECK_THAT(printed(native, Stage::BuiltIn), Contains("--library=m ") && Contains("/m.lib"));
}

TEST_CASE("A Linux library names the DLL that NVIDIA ships") {
  const std::pair<const char*, const char*> pairs[] = {
      {"libcudart.so.13", "cudart64_13.dll"},
      {"libcublasLt.so.12", "cublasLt64_12.dll"},
      {"libnvrtc.so.13", "nvrtc64_130_0.dll"},
      {"libnvJitLink.so.13", "nvJitLink_130_0.dll"}};
  for (const auto& [library, dll] : pairs) {
    CHECK(windowsLibraryFor(library).value().dll == dll);
    CHECK(windowsLibraryFor(library).value().name == windowsLibraryFor(dll).value().name);
  }
  for (const char* other : {"nvrtc64_130_0.alt.dll", "nvcuda.dll", "libz.so.1", "123.dll", ".dll"})
    CHECK_FALSE(windowsLibraryFor(other));
}

TEST_CASE("Objects and archives read back as they were written") {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const Words contents = {randomBytes(random, 40), randomBytes(random, 40)};
    const Words members = {elf::makeObject({{"one", contents[0]}, {"two", contents[1]}}),
                           contents[0]};
    const std::string archive = makeArchive(members);
    const std::vector<ArchiveMember> found = membersOf(archive);
    REQUIRE((found.size() == 2 && found[1].contents == contents[0]));
    const Section second = sectionsOf(found[0].contents.value()).at(2);
    REQUIRE((second.name == "two" && second.contents == contents[1]));
  }
}

TEST_CASE("A damaged binary is refused, and never read past its end") {
  std::mt19937 random(2);
  const std::string object = elf::makeObject({{"name", "contents"}});
  const Words starts = {object.substr(0, 70), "\x64\x86\x02", "!<arch>\n", "!<thin>\n"};
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    const std::string bytes = starts[round % starts.size()] + randomBytes(random, 200);
    refused += !refusalOf([&] {
                  if (isArchive(bytes)) membersOf(bytes);
                  for (const Section& section : sectionsOf(bytes))
                    REQUIRE(section.contents.size() <= bytes.size());
                }).empty();
  }
  CHECK(refused > 300);

  const os::TemporaryFolder scratch;
  os::writeFile(scratch.path() + "/cut.dll", "MZ" + std::string(100, '\0'));
  CHECK_THAT(refusalOf([&] { dllExports(scratch.path() + "/cut.dll"); }), Contains("damaged"));
}
