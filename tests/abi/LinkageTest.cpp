#include <catch2/catch.hpp>

#include "Elf.h"
#include "Settings.h"
#include "os/Files.h"

namespace reedcc::suite {
namespace {

std::string symbolsSource() { return settings().sources + "/linkage/symbols.cu"; }

Recording linkageOf(const std::string& compiler, const std::string& source) {
  const os::TemporaryFolder folder;
  const auto compile = [&](const std::string& phase) {
    Words command = {compiler, phase, source, "-o", folder.path() + "/output"};
    append(command, settings().flags);
    runOrThrow(command);
    return folder.path() + "/output";
  };
  Recording facts = describeCubin(compile("-cubin"));
  const Recording onDevice = facts;
  // Other objects reach kernels and variables through host symbols of the same names.
  const Recording onHost = describeObject(compile("-dc"));
  for (const auto& entry : onDevice) {
    const auto symbol = onHost.find("host symbol " + split(entry.first, ' ').back());
    if (symbol != onHost.end()) facts.insert(*symbol);
  }
  return facts;
}

// reedcc may offer more host symbols than nvcc, but none may be missing.
Words disagreements(const Recording& ours, const Recording& reference) {
  Words found;
  for (const auto& [name, fact] : reference) {
    const auto own = ours.find(name);
    const std::string seen = own == ours.end() ? "missing" : own->second;
    if (seen != fact) found.push_back(name + ": reedcc has " + seen + "; nvcc has " + fact);
  }
  for (const auto& entry : ours) {
    if (!reference.contains(entry.first) && !entry.first.starts_with("host symbol ")) {
      found.push_back(entry.first + ": nvcc has none");
    }
  }
  return found;
}

}  // namespace

TEST_CASE("kernels and variables link as nvcc's do", "[linkage]") {
  const Recording ours = linkageOf(settings().reedcc, symbolsSource());
  CHECK(ours.at("kernel unmangled") == "parameters 0+1 8+8");
  CHECK(ours.at("variable initialized") == "global, size 4, holding 07000000");
  if (!settings().nvcc.empty()) {
    const Recording live = linkageOf(settings().nvcc, symbolsSource());
    recordIfAsked("linkage", live);
    CHECK_THAT(join(disagreements(ours, live), "\n"), Catch::Equals(""));
  }
  CHECK_THAT(join(disagreements(ours, recorded("linkage")), "\n"), Catch::Equals(""));
}

TEST_CASE("a changed kernel or variable is caught", "[linkage]") {
  std::string source = os::readFile(symbolsSource()).value();
  source = replaceAll(source, "unmangled(char, double)", "unmangled(char, float)");
  source = replaceAll(source, "overloaded(float)", "overloaded(double)");
  source = replaceAll(source, "initialized = 7", "initialized = 8");
  const os::TemporaryFolder folder;
  os::writeFile(folder.path() + "/changed.cu", source);
  const std::string found =
      join(disagreements(linkageOf(settings().reedcc, folder.path() + "/changed.cu"),
                         recorded("linkage")),
           "\n");
  CHECK_THAT(found, Catch::Contains("kernel unmangled: reedcc has parameters 0+1 4+4"));
  CHECK_THAT(found, Catch::Contains("kernel _Z10overloadedf: reedcc has missing"));
  CHECK_THAT(found, Catch::Contains("variable initialized: reedcc has global, size 4, holding 08"));
}

}  // namespace reedcc::suite
