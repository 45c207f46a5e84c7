#include "os/Environment.h"

#include "os/Files.h"
#include "os/Record.h"

namespace reedcc::os {
namespace {

std::string ownFolder(const char* variable, const std::string& root) {
  const std::string chosen = environment(variable);
  if (!chosen.empty()) return realPath(chosen);
  return root.empty() ? "" : root + "/reedcc";
}

}  // namespace

std::string cacheFolder() { return ownFolder("REEDCC_CACHE_DIR", userCacheRoot()); }

std::string dataFolder() { return ownFolder("REEDCC_DATA_DIR", userDataRoot()); }

bool cacheRefused() {
  const std::string refusal = environment("REEDCC_NO_CACHE");
  return !refusal.empty() && refusal != "0";
}

bool cacheEnabled() {
  if (cacheRefused() || cacheFolder().empty()) return false;
  // It holds the text of headers and the values of macros, and what it holds is trusted.
  static const bool isPrivate = claimPrivateFolder(recordFolder());
  return isPrivate;
}

Words findPrograms(const std::string& name) {
  const std::string file = name.ends_with(executableSuffix) ? name : name + executableSuffix;
  if (fs::path(file).has_parent_path()) return isExecutable(file) ? Words{file} : Words{};
  Words found;
  for (std::string folder : split(environment("PATH"), pathListSeparator)) {
    // Windows allows quotes around an entry.
    if (pathListSeparator == ';') std::erase(folder, '"');
    if (const auto path = (fs::path(folder) / file).generic_string(); isExecutable(path))
      found.push_back(path);
  }
  return found;
}

std::string findProgram(const std::string& name) {
  const Words found = findPrograms(name);
  return found.empty() ? "" : found.front();
}

std::vector<int> installedGpus() {
  const auto start = reinterpret_cast<int (*)(unsigned)>(cudaDriverFunction("cuInit"));
  const auto attribute =
      reinterpret_cast<int (*)(int*, int, int)>(cudaDriverFunction("cuDeviceGetAttribute"));
  std::vector<int> gpus;
  if (!start || !attribute || start(0) != 0) return gpus;
  constexpr int capabilityMajor = 75, capabilityMinor = 76;
  int major = 0, minor = 0;
  for (int device = 0; attribute(&major, capabilityMajor, device) == 0 &&
                       attribute(&minor, capabilityMinor, device) == 0;
       ++device)
    gpus.push_back(10 * major + minor);
  return gpus;
}

}  // namespace reedcc::os
