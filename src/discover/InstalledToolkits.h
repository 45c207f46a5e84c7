// The toolkits that `reedcc toolkit install` has put into the user's data folder.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc {

struct InstalledToolkit {
  std::string release;                          // "13.0.2"
  std::string system;                           // "linux" or "windows": what the programs are for.
  std::map<std::string, std::string> packages;  // Name and version.

  std::string folder() const;
};

std::string systemOf(const std::string& triple);
std::string toolkitsFolder();
// Newest first. A folder counts once it has a manifest, which is written last.
std::vector<InstalledToolkit> installedToolkits();
Words installedToolkitFolders(const std::string& triple);
void writeManifest(const InstalledToolkit& toolkit);
// Throws Error for a manifest that a later reedcc wrote.
std::optional<InstalledToolkit> readManifest(const std::string& folder);

}  // namespace reedcc
