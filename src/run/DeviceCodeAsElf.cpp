#include "run/DeviceCodeAsElf.h"

#include <algorithm>

#include "os/Files.h"
#include "run/DeviceObjects.h"
#include "support/Elf.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

Words standIns(const std::string& path, bool asElf) {
  Words objects = objectsWithDeviceCode(path);
  if (asElf) std::ranges::transform(objects, objects.begin(), deviceCodeAsElf);
  return objects;
}

void write(const std::string& output, const std::string& bytes) {
  fs::create_directories(fs::path(output).parent_path());
  os::writeFile(output, bytes);
}

}  // namespace

std::string perform(const step::DeviceCodeAsElf& step) {
  Words objects = standIns(step.input, /*asElf=*/true);
  if (objects.empty()) objects.push_back(elf::makeObject({}));
  write(step.output, step.output.ends_with(".a") ? makeArchive(objects) : objects.front());
  return {};
}

std::string perform(const step::LibraryForNvlink& step) {
  const std::string path = findLibrary(step.library, step.folders, /*forWindows=*/true);
  const Words objects = path.empty() ? Words() : standIns(path, !step.output.ends_with(".lib"));
  if (objects.empty())
    fs::remove(step.output);  // --keep may have left one.
  else
    write(step.output, makeArchive(objects));
  return {};
}

}  // namespace reedcc
