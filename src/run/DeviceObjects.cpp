#include "run/DeviceObjects.h"

#include <algorithm>

#include "run/StepInput.h"
#include "support/Elf.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

bool isDeviceSection(const Section& section) { return section.name.starts_with("__nv_"); }

}  // namespace

Words objectsWithDeviceCode(const std::string& path) try {
  const std::string bytes = contentsOf(path, "build it first");
  Words objects;
  const auto consider = [&](std::string_view object) {
    if (std::ranges::any_of(sectionsOf(object), isDeviceSection)) objects.emplace_back(object);
  };
  if (!isArchive(bytes)) {
    consider(bytes);
    return objects;
  }
  for (const auto& [name, contents] : membersOf(bytes)) {
    if (contents)
      consider(*contents);
    else
      consider(
          contentsOf(fs::path(path).replace_filename(name).generic_string(), "build it first"));
  }
  return objects;
} catch (Error& error) {
  error.cause = path + ": " + error.cause;
  throw;
}

std::set<std::string> listedModuleIds(const std::string& path) {
  constexpr std::string_view call = "DEFINE_REGISTER_FUNC(";
  std::set<std::string> ids;
  for (const std::string& line : split(contentsOf(path), '\n'))
    if (line.starts_with(call)) ids.insert(line.substr(call.size(), line.find(')') - call.size()));
  return ids;
}

std::string deviceCodeAsElf(std::string_view object) {
  std::vector<std::pair<std::string, std::string_view>> sections;
  for (const Section& section : sectionsOf(object))
    if (isDeviceSection(section)) sections.emplace_back(section.name, section.contents);
  // nvlink looks no further into an object that lacks this.
  sections.emplace_back(".nvFatBinSegment", "");
  return elf::makeObject(sections);
}

std::string findLibrary(const std::string& name, const Words& folders, bool forWindows) {
  Words files{"lib" + name + ".a"};
  // In lld's order for MinGW.
  if (forWindows) files = {"lib" + name + ".dll.a", name + ".dll.a", files.front(), name + ".lib"};
  if (name.starts_with(':')) files = {name.substr(1)};
  for (const std::string& folder : folders)
    for (const std::string& file : files)
      if (const auto path = (fs::path(folder) / file).generic_string(); os::isFile(path))
        return path;
  return {};
}

}  // namespace reedcc
