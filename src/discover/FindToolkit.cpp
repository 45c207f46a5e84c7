#include "discover/FindToolkit.h"

#include <algorithm>
#include <set>

#include "discover/Discover.h"
#include "discover/FindCompilers.h"
#include "discover/InstalledToolkits.h"
#include "discover/Probe.h"
#include "discover/ToolkitLayout.h"
#include "discover/WindowsLibraries.h"
#include "model/Target.h"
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
  const auto stated = [&](const std::string& header, const std::string& macro) {
    constexpr size_t headerStart = 32 << 10;
    return numberAfter(os::readFile(headerPath(toolkit, header), headerStart).value_or(""),
                       "#define " + macro);
  };
  const auto version =
      std::max(stated("cuda_runtime_api.h", "CUDART_VERSION"), stated("cuda.h", "CUDA_VERSION"));
  if (!version)
    throw Error{.cause = "the headers in " + toolkit.root + " state no CUDA version",
                .fix = getOne};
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
  const std::string help = probe({toolkit.ptxas, "--help"});
  toolkit.architectures = architecturesIn(help);
  for (const std::string& line : split(help, '\n'))
    if (line.starts_with("--")) toolkit.ptxasOptions.push_back(line.substr(0, line.find(' ')));
  return toolkit;
}

void addVersionsIn(Words& folders, const std::string& parent, std::string_view prefix) {
  Words names = os::listFolder(parent);
  std::ranges::reverse(names);
  for (const std::string& name : names)
    if (name.starts_with(prefix)) folders.push_back((fs::path(parent) / name).generic_string());
}

// A toolkit in the wheel's own Python environment is the one that its libraries were built for.
std::string environmentWithToolkit() {
  const fs::path prefix = installPrefix();
  const bool isAmongPackages = prefix.parent_path().filename() == "site-packages";
  if (!isAmongPackages && !os::isFile(bundledClang())) return {};
  const std::string folder = (isAmongPackages ? prefix.parent_path() : prefix).generic_string();
  const std::optional<Toolkit> toolkit = locateToolkit(folder);
  return toolkit && !toolkit->fatbinary.empty() ? folder : "";
}

Words usualFolders() {
  Words folders{environmentWithToolkit()};
  append(folders, installedToolkitFolders(os::nativeTarget));
  for (const char* program : {"ptxas", "nvcc"})
    for (const std::string& path : os::findPrograms(program))
      for (const fs::path& file : {fs::path(path), fs::path(os::realPath(path))})
        folders.push_back(file.parent_path().parent_path().generic_string());
  append(folders, {os::environment("CONDA_PREFIX"), os::environment("VIRTUAL_ENV"),
                   "/usr/local/cuda", "/opt/cuda"});
  addVersionsIn(folders, "/usr/local", "cuda-");
  addVersionsIn(folders, os::environment("ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA",
                "v");
  std::erase(folders, "");
  return folders;
}

Toolkit usualToolkit() {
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

// The programs of a Windows toolkit do not run on Linux, so this machine's own serve.
Toolkit withOwnPrograms(Toolkit toolkit) {
  const Toolkit own = usualToolkit();
  toolkit.ptxas = own.ptxas;
  toolkit.fatbinary = own.fatbinary;
  toolkit.nvlink = own.nvlink;
  toolkit.libdevice = own.libdevice;
  toolkit = examine(toolkit);
  if (toolkit.version() != own.version())
    throw Error{.cause = toolkit.root + " is CUDA " + toolkit.version() +
                         " for Windows, and this machine's ptxas is from CUDA " + own.version(),
                .fix = "install CUDA " + toolkit.version() + " for Linux too"};
  return toolkit;
}

std::string nameAnother(const std::string& by) {
  Words set;
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
    if (!os::environment(variable).empty()) set.emplace_back(variable);
  return "point " + by + " at a whole CUDA 12 or 13 toolkit, or " +
         (contains(set, by) ? os::howToUnset(set) : "leave it out") +
         " and run `reedcc toolkit install`";
}

// A toolkit that the user named is never passed over for another.
Toolkit named(const std::string& folder, const std::string& by, const std::string& target) {
  const auto toolkit = locateToolkit(folder);
  if (!toolkit)
    throw Error{.cause = by + " names " + folder + ", which " +
                         (os::isFolder(folder) ? "holds no CUDA toolkit" : "does not exist"),
                .fix = nameAnother(by)};
  const bool forWindows = !dllFolders(toolkit->root).empty();
  if (forWindows && !isWindows(target) && !isWindows(os::nativeTarget))
    throw Error{.cause = by + " names " + folder + ", which is a toolkit for Windows",
                .fix = "add --target=" + std::string(windowsTarget) + ", or name one for Linux"};
  if (forWindows && toolkit->ptxas.empty()) return withOwnPrograms(*toolkit);
  try {
    return examine(*toolkit);
  } catch (Error& error) {
    // Installing one would not help while this one is named.
    if (error.fix == getOne) error.fix = nameAnother(by);
    throw;
  }
}

}  // namespace

Toolkit findToolkit(const std::string& chosen, const std::string& target) {
  if (!chosen.empty()) return named(chosen, "--cuda-path", target);
  const bool crossing = isWindows(target) && !isWindows(os::nativeTarget);
  const Words forWindows = crossing ? installedToolkitFolders(target) : Words();
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    const std::string folder = os::environment(variable);
    // In a cross build the variable mostly names the toolkit for this machine's own programs.
    if (!folder.empty() && (forWindows.empty() || !dllFolders(folder).empty()))
      return named(folder, variable, target);
  }
  if (!forWindows.empty()) return named(forWindows.front(), "reedcc toolkit list", target);
  return usualToolkit();
}

}  // namespace reedcc
