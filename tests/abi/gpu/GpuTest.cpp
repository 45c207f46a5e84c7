// The tier that needs a GPU. It runs in a folder that scripts/gpu-bundle filled.
#include <catch2/catch.hpp>

#include "Results.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"

namespace reedcc::suite {
namespace {

Words programsStarting(std::string_view prefix) {
  Words programs = split(os::readFile("programs.txt").value_or(""), '\n');
  std::erase_if(programs, [&](const std::string& name) { return !name.starts_with(prefix); });
  return programs;
}

std::string run(const std::string& program, const Words& arguments = {}) {
  Words command;
  const std::string launcher = os::environment("REEDCC_ABI_LAUNCHER");
  if (program.ends_with(".exe") && !launcher.empty()) command.push_back(launcher);
  command.push_back("./" + program);
  append(command, arguments);
  const os::ProcessResult result = os::runCaptured(command);
  INFO(program << " printed:\n" << result.output << result.errors);
  REQUIRE(result.exitCode == 0);
  return result.output;
}

// Catch2 enters a test once for each of its sections.
const Results& resultsOf(const std::string& program) {
  static std::map<std::string, Results> known;
  if (!known.contains(program)) {
    const os::TemporaryFolder folder;
    run(program, {folder.path() + "/results"});
    known[program] = parseResults(os::readFile(folder.path() + "/results").value());
  }
  return known[program];
}

void compareWithNvcc(const std::string& group) {
  const Results& reference = resultsOf("results-" + group + "-nvcc");
  const Results& ours = resultsOf(programsStarting("results-" + group + "-reedcc").at(0));
  REQUIRE(ours.size() == reference.size());
  REQUIRE_FALSE(reference.empty());
  for (const auto& [kernel, result] : reference) {
    DYNAMIC_SECTION(kernel) {
      // Two kernels that did nothing would agree.
      CHECK(result.bytes.find_first_not_of('\0') != std::string::npos);
      const std::string difference = compareResult(kernel, ours, reference);
      if (!difference.empty()) FAIL_CHECK(kernel << ": " << difference);
    }
  }
}

}  // namespace

TEST_CASE("integers", "[results]") { compareWithNvcc("integers"); }
TEST_CASE("IEEE arithmetic", "[results]") { compareWithNvcc("arithmetic"); }
TEST_CASE("the math library", "[results]") { compareWithNvcc("math"); }
TEST_CASE("half types", "[results]") { compareWithNvcc("halves"); }
TEST_CASE("atomics and warps", "[results]") { compareWithNvcc("threads"); }
TEST_CASE("structs by value", "[results]") { compareWithNvcc("structs"); }
TEST_CASE("Thrust and CUB", "[results]") { compareWithNvcc("libraries"); }

TEST_CASE("a kernel that rounds another way is caught", "[results]") {
  const Results& reference = resultsOf("results-arithmetic-nvcc");
  const Results& changed = resultsOf(programsStarting("changed-").at(0));
  CHECK_THAT(compareResult("unfused_product", changed, reference), Catch::Contains("differ"));
  CHECK(compareResult("unfused_float", changed, reference).empty());
}

TEST_CASE("code from the two compilers works together", "[mixing]") {
  const Words programs = programsStarting("mixing-");
  REQUIRE_FALSE(programs.empty());
  for (const std::string& program : programs) {
    DYNAMIC_SECTION(program) {
      const bool linksDeviceCode = contains(program, "rdc");
      CHECK(split(run(program), '\n').size() == (linksDeviceCode ? 21 : 7));
    }
  }
}

TEST_CASE("a cubin from NVRTC takes arguments from reedcc's host code", "[mixing]") {
  CHECK(split(run("nvrtc-host", {"nvrtc.cubin"}), '\n').size() == 2);
}

}  // namespace reedcc::suite
