#include "discover/WindowsLibraries.h"

#include <algorithm>

#include "os/Files.h"

namespace reedcc {
namespace {

bool isNvidias(const std::string& name) {
  return startsWithAny(name, {"cudart", "cublas", "cudnn", "cufft", "curand", "cusolver",
                              "cusparse", "npp", "nvfatbin", "nvJitLink", "nvjpeg", "nvrtc"});
}

// cudart64_13.dll, nvrtc64_130_0.dll, nvJitLink_130_0.dll, cudnn_ops64_9.dll
std::string nameOfDll(std::string_view dll) {
  dll.remove_suffix(std::string_view(".dll").size());
  const size_t end = dll.find_last_not_of("0123456789_") + 1;
  return end < dll.size() ? std::string(dll.substr(0, end)) : "";
}

std::string dllFor(const std::string& name, const std::string& major) {
  if (name == "nvrtc") return name + "64_" + major + "0_0.dll";
  if (name == "nvJitLink" || name == "nvfatbin") return name + "_" + major + "0_0.dll";
  return name + "64_" + major + ".dll";
}

}  // namespace

std::optional<WindowsLibrary> windowsLibraryFor(const std::string& file) {
  const std::string fileName = fs::path(file).filename().string();
  const Words parts = split(fileName, '.');
  WindowsLibrary library = {.file = file};
  if (parts.size() == 2 && parts[1] == "dll") {
    library.name = nameOfDll(fileName);
    library.dll = fileName;
  } else if (parts.size() == 3 && parts[1] == "so" && fileName.starts_with("lib")) {
    library.name = parts[0].substr(3);
    library.dll = dllFor(library.name, parts[2]);
  }
  return isNvidias(library.name) ? std::optional(library) : std::nullopt;
}

std::vector<WindowsLibrary> windowsLibrariesIn(const Words& folders) {
  std::vector<WindowsLibrary> libraries;
  for (const std::string& folder : folders)
    for (const std::string& name : os::listFolder(folder)) {
      const auto library = windowsLibraryFor((fs::path(folder) / name).generic_string());
      if (library && std::ranges::count(libraries, library->name, &WindowsLibrary::name) == 0)
        libraries.push_back(*library);
    }
  return libraries;
}

Words dllFolders(const std::string& toolkitRoot) {
  // The wheels, the installer of CUDA 13, and that of CUDA 12.
  for (const char* place : {"/bin/x86_64", "/bin/x64", "/bin"})
    for (const WindowsLibrary& library : windowsLibrariesIn({toolkitRoot + place}))
      if (library.name == "cudart") return {toolkitRoot + place};
  return {};
}

}  // namespace reedcc
