#include "Settings.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "abi/Sides.h"
#include "discover/Discover.h"
#include "discover/FindToolkit.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"

namespace reedcc::suite {
namespace {

int numberIn(const char* variable, int otherwise) {
  const std::string text = os::environment(variable);
  return text.empty() ? otherwise : std::stoi(text);
}

std::string pathOf(const std::string& recording) {
  return settings().sources + "/recorded/" + recording + ".json";
}

}  // namespace

const Settings& settings() {
  static const Settings all = [] {
    const std::string nvcc = os::environment("REEDCC_ABI_NVCC");
    return Settings{
        .reedcc = installPrefix() + "/bin/reedcc",
        .nvcc = nvcc == "none" ? ""
                : nvcc.empty() ? abi::findNvcc(findToolkit(""))
                               : nvcc,
        .target = os::environment("REEDCC_ABI_TARGET"),
        .sources = REEDCC_CONFORMANCE_SOURCES,
        .flags = {"-arch=sm_90", "-std=c++17"},
        .typeCount = numberIn("REEDCC_ABI_TYPES", numberIn("REEDCC_TEST_FULL", 0) ? 20000 : 2000),
        .firstSeed = numberIn("REEDCC_ABI_SEED", 0),
        .record = numberIn("REEDCC_ABI_RECORD", 0) != 0};
  }();
  return all;
}

void runOrThrow(const Words& command) {
  const os::ProcessResult result = os::runCaptured(command);
  if (result.succeeded()) return;
  throw std::runtime_error(shellJoin(command) + "\n" + result.output + result.errors);
}

Recording recorded(const std::string& name) {
  return nlohmann::json::parse(os::readFile(pathOf(name)).value()).at("facts");
}

void recordIfAsked(const std::string& name, const Recording& live) {
  if (!settings().record) return;
  const auto versionOf = [](const std::string& program, size_t line) {
    return split(os::runCaptured({program, "--version"}).output, '\n').at(line);
  };
  const nlohmann::ordered_json document = {
      {"nvcc", versionOf(settings().nvcc, 3)},
      {"hostCompiler", versionOf("g++", 0)},
      {"flags", join(settings().flags, " ")},
      {"remakeWith", "REEDCC_ABI_RECORD=1 build/bin/abi_tests"},
      {"facts", live}};
  os::writeFile(pathOf(name), document.dump(1) + "\n");
}

}  // namespace reedcc::suite
