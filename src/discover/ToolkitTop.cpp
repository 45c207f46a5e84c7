#include "discover/ToolkitTop.h"

#include "os/Environment.h"
#include "os/Files.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

// Another process may be making the same link.
void addLink(const fs::path& target, const fs::path& link) {
  std::error_code alreadyThere;
  fs::create_symlink(target, link, alreadyThere);
}

// Build trees remember this folder, so it lies with the lasting data and not in the cache.
std::string linkedTop(const Toolkit& toolkit) {
  const fs::path top = os::dataFolder() + "/views-1/" + hashWords({toolkit.root}).substr(0, 16);
  const fs::path libraries = toolkit.runtimeFolders.front();
  std::error_code error;
  fs::create_directories(top / "lib", error);
  if (error) return toolkit.root;
  for (const char* name : {"bin", "include", "nvvm"})
    addLink(fs::path(toolkit.root) / name, top / name);
  for (const std::string& name : os::listFolder(libraries.string()))
    addLink(libraries / name, top / "lib" / name);
  for (const auto& [library, file] : toolkit.versionedLibraries)
    addLink(file, top / "lib" / ("lib" + library + ".so"));
  addLink("lib", top / "lib64");
  return top.generic_string();
}

}  // namespace

std::string toolkitTop(const Toolkit& toolkit) {
  // The wheels of CUDA 12, one folder a package, build no programs.
  if (toolkit.includeFolders.size() != 1) return toolkit.root;
  if (toolkit.versionedLibraries.contains("cudart") && !os::dataFolder().empty())
    return linkedTop(toolkit);
  // With conda this is targets/x86_64-linux, as its nvcc says too.
  return fs::path(toolkit.includeFolders.front()).parent_path().generic_string();
}

}  // namespace reedcc
