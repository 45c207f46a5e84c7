#include "discover/InstalledToolkits.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr int manifestFormat = 1;
constexpr const char* manifestName = "/reedcc-toolkit.json";

std::vector<long long> numbersOf(const InstalledToolkit& toolkit) {
  std::vector<long long> numbers;
  for (const std::string& part : split(toolkit.release, '.'))
    numbers.push_back(parseNumber(part).value_or(0));
  return numbers;
}

}  // namespace

std::string InstalledToolkit::folder() const {
  return toolkitsFolder() + "/" + release + "-" + system;
}

std::string systemOf(const std::string& triple) { return isWindows(triple) ? "windows" : "linux"; }

std::string toolkitsFolder() {
  const std::string data = os::dataFolder();
  return data.empty() ? "" : data + "/toolkits";
}

std::optional<InstalledToolkit> readManifest(const std::string& folder) try {
  const auto text = os::readFile(folder + manifestName);
  if (!text) return std::nullopt;
  const auto manifest = nlohmann::json::parse(*text);
  if (manifest.at("format").get<int>() > manifestFormat)
    throw Error{.cause = folder + " was installed by a later version of reedcc",
                .fix = "use that version, or delete the folder"};
  return InstalledToolkit{.release = manifest.at("release"),
                          .system = manifest.at("system"),
                          .packages = manifest.at("packages")};
} catch (const nlohmann::json::exception&) {
  return std::nullopt;  // Like an install that was cut short: installing again mends it.
}

void writeManifest(const InstalledToolkit& toolkit) {
  const nlohmann::json manifest = {{"format", manifestFormat},
                                   {"release", toolkit.release},
                                   {"system", toolkit.system},
                                   {"packages", toolkit.packages}};
  os::writeFile(toolkit.folder() + manifestName, manifest.dump(2) + "\n");
}

std::vector<InstalledToolkit> installedToolkits() {
  std::vector<InstalledToolkit> toolkits;
  const std::string parent = toolkitsFolder() + "/";
  for (const std::string& name : os::listFolder(toolkitsFolder())) {
    const auto toolkit = readManifest(parent + name);
    if (toolkit && toolkit->folder() == parent + name) toolkits.push_back(*toolkit);
  }
  std::ranges::sort(toolkits, std::greater(), numbersOf);
  return toolkits;
}

Words installedToolkitFolders(const std::string& triple) {
  Words folders;
  for (const InstalledToolkit& toolkit : installedToolkits())
    if (toolkit.system == systemOf(triple)) folders.push_back(toolkit.folder());
  return folders;
}

}  // namespace reedcc
