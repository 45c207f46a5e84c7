#include "run/DeviceCodeAsElf.h"

#include "os/Files.h"
#include "run/StepInput.h"
#include "support/Elf.h"
#include "support/Error.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

// Empty for an object without relocatable device code.
std::string standIn(std::string_view object, bool asElf) {
  std::vector<std::pair<std::string, std::string_view>> sections;
  for (const Section& section : sectionsOf(object))
    if (section.name.starts_with("__nv_")) sections.emplace_back(section.name, section.contents);
  if (sections.empty()) return {};
  if (!asElf) return std::string(object);
  // nvlink looks no further into an object that lacks this.
  sections.emplace_back(".nvFatBinSegment", "");
  return elf::makeObject(sections);
}

Words standIns(const std::string& path, bool asElf) try {
  const std::string bytes = contentsOf(path, "build it first");
  Words objects;
  if (!isArchive(bytes)) {
    objects.push_back(standIn(bytes, asElf));
  } else {
    for (const auto& [name, contents] : membersOf(bytes))
      objects.push_back(standIn(
          contents ? *contents
                   : contentsOf(fs::path(path).replace_filename(name).string(), "build it first"),
          asElf));
  }
  std::erase(objects, "");
  return objects;
} catch (Error& error) {
  error.cause = path + ": " + error.cause;
  throw;
}

// In lld's order for MinGW.
std::string findLibrary(const std::string& name, const Words& folders) {
  const Words files = name.starts_with(':') ? Words{name.substr(1)}
                                            : Words{"lib" + name + ".dll.a", name + ".dll.a",
                                                    "lib" + name + ".a", name + ".lib"};
  for (const std::string& folder : folders)
    for (const std::string& file : files)
      if (const auto path = (fs::path(folder) / file).string(); os::isFile(path)) return path;
  return {};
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
  const std::string path = findLibrary(step.library, step.folders);
  const Words objects = path.empty() ? Words() : standIns(path, !step.output.ends_with(".lib"));
  if (objects.empty())
    fs::remove(step.output);  // --keep may have left one.
  else
    write(step.output, makeArchive(objects));
  return {};
}

}  // namespace reedcc
