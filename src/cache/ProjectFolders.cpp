#include "cache/ProjectFolders.h"

#include <algorithm>

#include "cache/LayerKeys.h"
#include "os/Files.h"

namespace reedcc {

ProjectFolders::ProjectFolders(const ClangPass& pass) {
  const Words& flags = pass.sharedFlags;
  folders_ = valuesOf(flags, {"-I", "-isystem"});
  std::erase_if(folders_, [&](const std::string& folder) {
    std::error_code ignored;
    return contains(pass.libraryFolders, folder) ||
           std::ranges::any_of(pass.libraryFolders, [&](const std::string& library) {
             return fs::equivalent(folder, library, ignored);
           });
  });
  for (size_t at = 0; at < flags.size(); ++at) {
    if ((flags[at] == "-I" || flags[at] == "-isystem") && at + 1 < flags.size() &&
        !flags[at - 1].starts_with("-X") && contains(folders_, flags[at + 1]))
      ++at;
    else
      flags_.push_back(flags[at]);
  }
  if (!folders_.empty()) entries_ = {".", ".."};
  for (const std::string& folder : folders_)
    for (const std::string& entry : os::listFolder(folder)) entries_.insert(lowercase(entry));
}

std::string ProjectFolders::firstHolding(const Words& names) const {
  if (folders_.empty()) return {};
  for (const std::string& name : names) {
    if (!entries_.contains(lowercase(name.substr(0, name.find('/'))))) continue;
    for (const std::string& folder : folders_)
      if (os::isFile(folder + "/" + name)) return folder + "/" + name;
  }
  return {};
}

}  // namespace reedcc
