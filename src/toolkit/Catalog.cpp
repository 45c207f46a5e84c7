#include "toolkit/Catalog.h"

#include <algorithm>

#include "model/Advice.h"
#include "support/Error.h"

namespace reedcc {
namespace {

struct Library {
  std::string name;
  std::string package;
  Words loads;
};

// The first release is the default.
const std::vector<Wheel>& pinnedWheels() {
  static const std::vector<Wheel> wheels = {
#include "toolkit/PinnedWheels.inc"
  };
  return wheels;
}

const std::vector<Library>& libraryTable() {
  static const std::vector<Library> libraries = {
      {"cublas", "nvidia-cublas"},
      {"cufft", "nvidia-cufft", {"nvidia-nvjitlink"}},
      {"cupti", "nvidia-cuda-cupti"},
      {"curand", "nvidia-curand"},
      {"cusolver", "nvidia-cusolver", {"nvidia-cublas", "nvidia-cusparse", "nvidia-nvjitlink"}},
      {"cusparse", "nvidia-cusparse", {"nvidia-nvjitlink"}},
      {"npp", "nvidia-npp"},
      {"nvfatbin", "nvidia-nvfatbin"},
      {"nvjitlink", "nvidia-nvjitlink"},
      {"nvjpeg", "nvidia-nvjpeg"},
      {"nvrtc", "nvidia-cuda-nvrtc"},
  };
  return libraries;
}

bool isLibrary(const Wheel& wheel) { return !librariesAmong({wheel.package}).empty(); }

}  // namespace

bool Wheel::isBuildTool() const {
  return package == "nvidia-cuda-nvcc" || package == "nvidia-nvvm";
}

Words knownReleases() {
  Words releases;
  for (const Wheel& wheel : pinnedWheels())
    if (!contains(releases, wheel.release)) releases.push_back(wheel.release);
  return releases;
}

Words knownLibraries() {
  Words names;
  for (const Library& library : libraryTable()) names.push_back(library.name);
  return names;
}

Words librariesAmong(const Words& packages) {
  Words names;
  for (const Library& library : libraryTable())
    if (contains(packages, library.package)) names.push_back(library.name);
  return names;
}

bool namesRelease(const std::string& version, const std::string& release) {
  return version.empty() || (release + ".").starts_with(version + ".");
}

std::string chooseRelease(const std::string& version) {
  for (const std::string& release : knownReleases())
    if (namesRelease(version, release)) return release;
  const bool incomplete = numberAfter(" " + version, " ").value_or(0) < 13;
  throw Error{.cause = incomplete ? "before CUDA 13, NVIDIA's wheels lack fatbinary and nvlink"
                                  : "reedcc has no hashes for the wheels of CUDA " + version,
              .fix = "choose one of " + join(knownReleases(), ", ") + ", or " +
                     (incomplete ? getCuda12 : "get CUDA " + version + " from NVIDIA's installer"),
              .exitCode = 2};
}

std::vector<Wheel> wheelsFor(const std::string& release, const Words& libraries) {
  Words wanted;
  for (const std::string& name : libraries) {
    const auto library = std::ranges::find(libraryTable(), lowercase(name), &Library::name);
    if (library == libraryTable().end())
      throw Error{.cause = "the toolkit has no library called " + name,
                  .fix = "choose from " + join(knownLibraries(), ", ") +
                         "; the runtime, Thrust and CUB are always installed",
                  .exitCode = 2};
    wanted.push_back(library->package);
    append(wanted, library->loads);
  }
  std::vector<Wheel> wheels;
  for (const Wheel& wheel : pinnedWheels())
    if (wheel.release == release && (!isLibrary(wheel) || contains(wanted, wheel.package)))
      wheels.push_back(wheel);
  return wheels;
}

}  // namespace reedcc
