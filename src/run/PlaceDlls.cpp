#include "run/PlaceDlls.h"

#include <algorithm>

#include "discover/WindowsLibraries.h"
#include "model/Target.h"
#include "os/Files.h"
#include "support/SharedLibraries.h"

namespace reedcc {
namespace {

// What a library loads only when it is used, and so does not list among its imports.
std::string loadedLater(const std::string& name) {
  if (name == "nvrtc") return "nvrtc-builtins";
  if (name == "cublas") return "cublasLt";
  return name == "cufft" ? "nvJitLink" : "";
}

void addNvidias(Words& dlls, const Words& imports) {
  for (const std::string& dll : imports)
    if (windowsLibraryFor(dll) && !contains(dlls, dll)) dlls.push_back(dll);
}

// The start of a DLL holds its checksum and the time of its link.
bool isSameDll(const std::string& left, const std::string& right) {
  constexpr size_t headerSize = 4096;
  return fs::file_size(left) == fs::file_size(right) &&
         os::readFile(left, headerSize) == os::readFile(right, headerSize);
}

// A link, where the disk allows one: some of these DLLs hold hundreds of megabytes.
void linkOrCopy(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::create_hard_link(from, to, error);
  if (!error || os::exists(to)) return;
  const os::TemporaryFolder scratch(fs::absolute(to).parent_path().generic_string());
  fs::copy_file(from, scratch.path() + "/dll");
  os::moveFile(scratch.path() + "/dll", to);
}

}  // namespace

std::string perform(const step::PlaceDlls& step) {
  const std::string& destination = step.destination;
  const auto libraries = windowsLibrariesIn(step.dllFolders);
  Words needed, missing;
  std::string notes;
  const auto note = [&](const std::string& text) { notes += "reedcc: note: " + text + "\n"; };
  addNvidias(needed, dllImports(step.program));
  for (size_t index = 0; index < needed.size(); ++index) {
    const std::string beside =
        fs::path(destination).replace_filename(needed[index]).generic_string();
    const auto library = std::ranges::find(libraries, needed[index], &WindowsLibrary::dll);
    if (library == libraries.end()) {
      if (!os::exists(beside)) missing.push_back(needed[index]);
      continue;
    }
    addNvidias(needed, dllImports(library->file));
    for (const WindowsLibrary& other : libraries)
      if (other.name == loadedLater(library->name)) addNvidias(needed, {other.dll});
    if (!os::exists(beside))
      linkOrCopy(library->file, beside);
    else if (!isSameDll(library->file, beside))
      note(beside + " is not the toolkit's; delete it, and the next link brings that");
  }
  if (!missing.empty())
    note(destination + " needs " + join(missing, ", ") + " beside it or on PATH; " +
         "after `reedcc toolkit install --target=" + std::string(windowsTarget) +
         " [LIBRARY...]` each link puts the DLLs there");
  return notes;
}

}  // namespace reedcc
