#include "toolkit/Installer.h"

#include <iostream>

#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"
#include "toolkit/DownloadClient.h"

namespace reedcc {
namespace {

void movePart(const fs::path& from, const fs::path& to) {
  if (const std::error_code error = os::rename(from, to))
    throw Error{.cause = "cannot move " + from.generic_string() + ": " + error.message(),
                .fix = "close any program that has it open, and run the same command again"};
}

// Holds the lock on the folder of toolkits, and a place in it for unfinished work. That place has
// a fixed name, so that the next run clears what a killed one left.
class Workshop {
 public:
  Workshop() : lock_(madeToolkitsFolder() + "/.lock"), path_(toolkitsFolder() + "/.unfinished") {
    os::endIfInterrupted();
    if (!lock_.held())
      throw Error{.cause = "cannot lock " + toolkitsFolder(),
                  .fix = "set REEDCC_DATA_DIR to a writable folder"};
    if (const std::error_code error = os::removeAll(path_))
      throw Error{.cause = "cannot clear " + path_ + ": " + error.message(),
                  .fix = "close any program that has it open, and run the same command again"};
    fs::create_directory(path_);
  }
  ~Workshop() { os::removeAll(path_); }
  const std::string& path() const { return path_; }

 private:
  static std::string madeToolkitsFolder() {
    if (toolkitsFolder().empty())
      throw Error{.cause = "there is no home folder to keep toolkits in",
                  .fix = "set REEDCC_DATA_DIR to a writable folder"};
    fs::create_directories(toolkitsFolder());
    return toolkitsFolder();
  }

  os::FileLock lock_;
  std::string path_;
};

Error downloadFailure(const InstallRequest& request, const std::vector<Wheel>& wheels) {
  if (os::interrupted()) return {.cause = "interrupted", .fix = "run the same command to carry on"};
  Words names;
  for (const Wheel& wheel : wheels) names.push_back(wheel.package + "==" + wheel.version);
  return {.cause = "could not get " + join(names, " "),
          .fix = request.wheelFolder.empty()
                     ? "check the client's index and proxy settings, or give --from FOLDER"
                     : "put NVIDIA's unchanged wheels into " + request.wheelFolder +
                           "; --dry-run lists them with their platforms"};
}

// The wheels share one tree, nvidia/cu13, which is laid out much like NVIDIA's installer's.
void moveIntoToolkit(const std::string& unpacked, const fs::path& toolkit) {
  const fs::path tree = unpacked + "/nvidia/cu13";
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(tree))
    if (!entry.is_directory()) files.push_back(entry.path().lexically_relative(tree));
  for (const fs::path& file : files) {
    fs::create_directories((toolkit / file).parent_path());
    movePart(tree / file, toolkit / file);
  }
  fs::create_directories(toolkit / "licenses");
  for (const std::string& name : os::listFolder(unpacked)) {
    const fs::path licence = fs::path(unpacked) / name / "licenses/License.txt";
    if (fs::exists(licence))
      movePart(licence, toolkit / "licenses" / fs::path(name).replace_extension(".txt"));
  }
}

// A wheel cannot hold links, and build systems look for lib64 and for libNAME.so.
void addLinuxLinks(const fs::path& toolkit) {
  std::error_code alreadyThere;
  fs::create_directory_symlink("lib", toolkit / "lib64", alreadyThere);
  for (const std::string& name : os::listFolder((toolkit / "lib").generic_string()))
    if (const size_t suffix = name.find(".so."); suffix != std::string::npos)
      fs::create_symlink(name, toolkit / "lib" / name.substr(0, suffix + 3), alreadyThere);
}

void addWheels(const InstallRequest& request, const std::vector<Wheel>& wheels,
               const Workshop& workshop, InstalledToolkit& toolkit) {
  const bool foreign = isForeign(wheels.front(), request.target);
  const Download download = {.requirementsFile = workshop.path() + "/requirements.txt",
                             .destination = workshop.path() + (foreign ? "/foreign" : "/native"),
                             .forWindows = foreign,
                             .wheelFolder = request.wheelFolder};
  os::writeFile(download.requirementsFile, requirementsText(wheels));
  const DownloadClient client = findDownloadClient(request.client);
  if (os::runAttached(downloadCommand(client, download)) != 0)
    throw downloadFailure(request, wheels);
  moveIntoToolkit(unpackedFolder(client, download), toolkit.folder());
  for (const Wheel& wheel : wheels) toolkit.packages[wheel.package] = wheel.version;
}

}  // namespace

bool isForeign(const Wheel& wheel, const std::string& target) {
  return isWindows(target) && !isWindows(os::nativeTarget) && !wheel.isBuildTool();
}

void installToolkit(const InstallRequest& request) {
  const Workshop workshop;
  InstalledToolkit toolkit = {.release = request.release, .system = systemOf(request.target)};
  toolkit = readManifest(toolkit.folder()).value_or(toolkit);
  const std::string title = "CUDA " + toolkit.release + " for " + toolkit.system;
  std::vector<Wheel> missing[2];
  for (const Wheel& wheel : request.wheels)
    if (!toolkit.packages.contains(wheel.package))
      missing[isForeign(wheel, request.target)].push_back(wheel);
  if (missing[0].empty() && missing[1].empty()) {
    std::cout << title << " is already in " << toolkit.folder() << "\n";
    return;
  }

  std::cout << "Installing " << title << " from NVIDIA's wheels. They are NVIDIA's, and come under "
            << "the NVIDIA CUDA Toolkit End User License Agreement.\n";
  // The client's own half-done files then go with ours.
  os::setEnvironment("TMPDIR", workshop.path());
  for (const std::vector<Wheel>& wheels : missing)
    if (!wheels.empty()) addWheels(request, wheels, workshop, toolkit);
  if (!isWindows(request.target)) addLinuxLinks(toolkit.folder());
  writeManifest(toolkit);
  std::cout << title << " is in " << toolkit.folder() << ", and its licences in licenses/ there.\n";
}

void removeToolkit(const InstalledToolkit& toolkit) {
  const Workshop workshop;
  // In one step, so that no build finds half a toolkit.
  movePart(toolkit.folder(), workshop.path() + "/removed");
}

}  // namespace reedcc
