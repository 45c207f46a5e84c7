#include "discover/ToolkitLayout.h"

#include "discover/InstalledToolkits.h"
#include "discover/ToolkitView.h"
#include "os/Environment.h"
#include "os/Files.h"

namespace reedcc {
namespace {

std::string firstFile(const Words& folders, const std::string& name) {
  for (const std::string& folder : folders)
    if (os::isFile(folder + "/" + name)) return folder + "/" + name;
  return {};
}

void addIfFolder(Words& folders, const std::string& path) {
  if (os::isFolder(path)) folders.push_back(path);
}

void findTools(Toolkit& toolkit, const Words& roots) {
  const auto tool = [&](const std::string& name) {
    return firstFile(roots, "bin/" + name + os::executableSuffix);
  };
  toolkit.ptxas = tool("ptxas");
  toolkit.fatbinary = tool("fatbinary");
  toolkit.nvlink = tool("nvlink");
  toolkit.libdevice = firstFile(roots, "nvvm/libdevice/libdevice.10.bc");
}

void findVersionedLibraries(Toolkit& toolkit, const std::string& folder) {
  const Words names = os::listFolder(folder);
  for (const std::string& name : names) {
    const size_t ending = name.find(".so.");
    if (name.starts_with("lib") && ending != std::string::npos &&
        !contains(names, name.substr(0, ending + 3)))
      toolkit.versionedLibraries.emplace(name.substr(3, ending - 3), name);
  }
}

void addLibraries(Toolkit& toolkit, const std::string& folder, bool knownToLoader) {
  if (!os::isFolder(folder)) return;
  addIfFolder(toolkit.libraryFolders, folder + "/stubs");
  toolkit.libraryFolders.push_back(folder);
  if (knownToLoader) return;
  toolkit.runtimeFolders.push_back(folder);
  findVersionedLibraries(toolkit, folder);
}

// NVIDIA's installer, conda, and the wheels from CUDA 13 on.
Toolkit inOneTree(const std::string& root) {
  Toolkit toolkit{.root = root};
  findTools(toolkit, {root});
  Words bases{root};
  for (const char* target : {"/targets/x86_64-linux", "/targets/sbsa-linux"})
    bases.push_back(root + target);
  const bool packaged =
      os::isFolder(root + "/conda-meta") || !os::isFolder(root + "/lib64") || readManifest(root);
  for (const std::string& base : bases) {
    if (!os::isFile(base + "/include/cuda_runtime.h")) continue;
    toolkit.includeFolders = {base + "/include"};
    addIfFolder(toolkit.ccclFolders, base + "/include/cccl");
    addLibraries(toolkit, base + (os::isFolder(base + "/lib64") ? "/lib64" : "/lib"), !packaged);
    break;
  }
  return toolkit;
}

// The wheels of CUDA 12: one folder a package.
Toolkit inPackageFolders(const std::string& root) {
  Toolkit toolkit{.root = root};
  findTools(toolkit, {root + "/cuda_nvcc"});
  for (const std::string& package : os::listFolder(root)) {
    if (package == "cu13") continue;
    addIfFolder(toolkit.includeFolders, root + "/" + package + "/include");
    addLibraries(toolkit, root + "/" + package + "/lib", /*knownToLoader=*/false);
  }
  return toolkit;
}

// `folder` may also be a Python environment, its site-packages, or a target of a conda toolkit.
Words possibleRoots(const std::string& folder) {
  const fs::path path(folder);
  if (path.parent_path().filename() == "targets")
    return {path.parent_path().parent_path().generic_string()};
  Words vendors{folder, folder + "/nvidia", folder + "/Lib/site-packages/nvidia"};
  for (const std::string& name : os::listFolder(folder + "/lib"))
    if (name.starts_with("python3"))
      for (const char* packages : {"/site-packages", "/dist-packages"})
        vendors.push_back(folder + "/lib/" + name + packages + "/nvidia");
  Words roots;
  for (const std::string& vendor : vendors) append(roots, {vendor + "/cu13", vendor});
  return roots;
}

std::optional<Toolkit> seenThrough(const std::string& view, std::optional<Toolkit> toolkit) {
  if (!toolkit) return toolkit;
  toolkit->view = view;
  // CMake takes the link's folders for its own links, which need libNAME.so.
  if (toolkit->versionedLibraries.contains("cudart"))
    toolkit->libraryFolders.insert(toolkit->libraryFolders.begin(), view + "/lib");
  return toolkit;
}

}  // namespace

std::optional<Toolkit> locateToolkit(const std::string& folder) {
  std::error_code error;
  fs::path whole = fs::absolute(folder, error).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  if (const std::string behind = toolkitBehindView(whole.generic_string()); !behind.empty())
    return seenThrough(whole.generic_string(), locateToolkit(behind));
  if (Toolkit direct = inOneTree(whole.generic_string()); !direct.ptxas.empty()) return direct;

  std::optional<Toolkit> headersOnly;
  for (const std::string& root : possibleRoots(whole.generic_string())) {
    const Toolkit toolkit =
        os::isFolder(root + "/cuda_runtime") ? inPackageFolders(root) : inOneTree(root);
    if (!toolkit.ptxas.empty()) return toolkit;
    if (!toolkit.includeFolders.empty() && !headersOnly) headersOnly = toolkit;
  }
  return headersOnly;
}

}  // namespace reedcc
