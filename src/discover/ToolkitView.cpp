#include "discover/ToolkitView.h"

#include "discover/Discover.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Hash.h"

namespace reedcc {
namespace {

constexpr const char* linkToToolkit = ".reedcc-toolkit";

// The first link of a name stays. Another process may be making the same one.
void addLink(const fs::path& target, const fs::path& link) {
  std::error_code alreadyThere;
  fs::create_symlink(target, link, alreadyThere);
}

// A conda environment keeps all its programs in the toolkit's bin/, and the view's goes on PATH.
bool isNvidiasProgram(const std::string& name) {
  return startsWithAny(
      name, {"nv", "__nv", "cuda", "cuobjdump", "cu++filt", "ptxas", "fatbinary", "bin2c", "crt",
             "compute-sanitizer", "ncu", "nsys", "nsight", "tileir"});
}

void linkPrograms(const Toolkit& toolkit, const fs::path& view) {
  for (const char* name : {"nvcc", "reedcc"})
    addLink(installPrefix() + "/bin/reedcc", view / "bin" / name);
  for (const std::string& name : os::listFolder(toolkit.root + "/bin"))
    if (isNvidiasProgram(name)) addLink(toolkit.root + "/bin/" + name, view / "bin" / name);
}

void linkVersionedLibraries(const Toolkit& toolkit, const fs::path& view) {
  const fs::path libraries = toolkit.runtimeFolders.front();
  std::error_code ignored;
  fs::create_directory(view / "lib", ignored);
  for (const std::string& name : os::listFolder(libraries.generic_string()))
    addLink(libraries / name, view / "lib" / name);
  for (const auto& [library, file] : toolkit.versionedLibraries)
    addLink(file, view / "lib" / ("lib" + library + ".so"));
}

}  // namespace

std::string makeView(const Toolkit& toolkit) {
  // Links need privileges on Windows.
  if (isWindows(os::nativeTarget) || os::dataFolder().empty()) return {};
  // Build trees remember this folder, so it lies with the lasting data and not in the cache.
  const fs::path view =
      os::dataFolder() + "/views-2/" + hashWords({toolkit.root, installPrefix()}).substr(0, 16);
  std::error_code ignored;
  fs::create_directories(view / "bin", ignored);
  linkPrograms(toolkit, view);
  // Once lib/ is a link, nothing may be made through it.
  if (toolkit.versionedLibraries.contains("cudart") && !fs::is_symlink(view / "lib", ignored))
    linkVersionedLibraries(toolkit, view);
  const fs::path top = toolkitTop(toolkit);
  if (os::isFolder(toolkit.root + "/nvvm")) addLink(toolkit.root + "/nvvm", view / "nvvm");
  for (const std::string& name : os::listFolder(top.generic_string()))
    addLink(top / name, view / name);
  addLink("lib", view / "lib64");
  addLink(installPrefix() + "/lib/cmake/Reedcc/ReedccEnvironment.cmake", view / cmakeHookName);
  addLink(toolkit.root, view / linkToToolkit);
  return toolkitBehindView(view.generic_string()).empty() ? "" : view.generic_string();
}

std::string toolkitBehindView(const std::string& folder) {
  std::error_code noView;
  return fs::read_symlink(fs::path(folder) / linkToToolkit, noView).generic_string();
}

std::string toolkitTop(const Toolkit& toolkit) {
  // The wheels of CUDA 12 have one folder a package.
  if (toolkit.includeFolders.size() != 1) return toolkit.root;
  return fs::path(toolkit.includeFolders.front()).parent_path().generic_string();
}

}  // namespace reedcc
