#include "discover/FindToolkit.h"

#include <algorithm>
#include <set>

#include "discover/Probe.h"
#include "discover/ToolkitLayout.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc {
namespace {

constexpr int oldestMajor = 12, newestMajor = 13;
const std::string getOne =
    "run `reedcc toolkit install`, or name a CUDA 12 or 13 toolkit with --cuda-path or CUDA_PATH";

std::string headerPath(const Toolkit& toolkit, const std::string& name) {
  for (const std::string& folder : toolkit.includeFolders)
    if (os::isFile(folder + "/" + name)) return folder + "/" + name;
  return {};
}

std::string missingPiece(const Toolkit& toolkit) {
  if (headerPath(toolkit, "cuda_runtime_api.h").empty()) return "include/cuda_runtime_api.h";
  if (toolkit.ptxas.empty()) return "bin/ptxas";
  if (toolkit.libdevice.empty()) return "nvvm/libdevice/libdevice.10.bc";
  return {};
}

void readVersion(Toolkit& toolkit) {
  constexpr size_t headerStart = 32 << 10;
  const std::string header = headerPath(toolkit, "cuda_runtime_api.h");
  const auto version =
      numberAfter(os::readFile(header, headerStart).value_or(""), "#define CUDART_VERSION");
  if (!version) throw Error{.cause = header + " states no CUDART_VERSION", .fix = getOne};
  toolkit.major = int(*version / 1000);
  toolkit.minor = int(*version % 1000 / 10);
  const std::string name = "CUDA " + toolkit.version() + " in " + toolkit.root;
  if (toolkit.major > newestMajor)
    throw Error{.cause = name + " is newer than clang 22 knows", .fix = getOne};
  if (toolkit.major < oldestMajor) throw Error{.cause = name + " is too old", .fix = getOne};
}

Words architecturesIn(const std::string& help) {
  std::set<std::pair<long long, std::string>> found;
  for (const std::string& quoted : split(help, '\''))
    if (quoted.starts_with("sm_") && !contains(quoted, " "))
      found.emplace(numberAfter(quoted, "sm_").value_or(0), quoted.substr(3));
  Words names;
  for (const auto& [number, name] : found) names.push_back(name);
  return names;
}

Toolkit examine(Toolkit toolkit) {
  if (const std::string piece = missingPiece(toolkit); !piece.empty())
    throw Error{.cause = "the CUDA toolkit in " + toolkit.root + " lacks " + piece, .fix = getOne};
  readVersion(toolkit);
  toolkit.build =
      int(numberAfter(probe({toolkit.ptxas, "--version"}), ", V" + toolkit.version() + ".")
              .value_or(0));
  toolkit.architectures = architecturesIn(probe({toolkit.ptxas, "--help"}));
  return toolkit;
}

// A toolkit that the user named is never passed over for another.
Toolkit named(const std::string& folder, const std::string& by) {
  if (auto toolkit = locateToolkit(folder)) return examine(*toolkit);
  throw Error{.cause = by + " names " + folder + ", which " +
                       (os::isFolder(folder) ? "holds no CUDA toolkit" : "does not exist"),
              .fix = getOne};
}

Words usualFolders() {
  Words folders;
  for (const char* program : {"ptxas", "nvcc"})
    for (const std::string& path : os::findPrograms(program))
      for (const fs::path& file : {fs::path(path), fs::path(os::realPath(path))})
        folders.push_back(file.parent_path().parent_path().generic_string());
  append(folders, {os::environment("CONDA_PREFIX"), os::environment("VIRTUAL_ENV"),
                   "/usr/local/cuda", "/opt/cuda"});
  Words versions = os::listFolder("/usr/local");
  std::ranges::reverse(versions);
  for (const std::string& name : versions)
    if (name.starts_with("cuda-")) folders.push_back("/usr/local/" + name);
  std::erase(folders, "");
  return folders;
}

}  // namespace

Toolkit findToolkit(const std::string& chosen) {
  if (!chosen.empty()) return named(chosen, "--cuda-path");
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
    if (const std::string folder = os::environment(variable); !folder.empty())
      return named(folder, variable);

  std::optional<Error> firstFault;
  for (const std::string& folder : usualFolders()) {
    try {
      if (auto toolkit = locateToolkit(folder)) return examine(*toolkit);
    } catch (const Error& fault) {
      if (!firstFault) firstFault = fault;
    }
  }
  throw firstFault.value_or(Error{.cause = "no CUDA toolkit was found", .fix = getOne});
}

}  // namespace reedcc
