// The CUDA releases that can be installed, and the wheels that make them up.
#pragma once

#include "support/Text.h"

namespace reedcc {

struct Wheel {
  std::string release;
  std::string package;
  std::string version;
  Words hashes;  // SHA-256, one for each platform.

  // It holds programs that run during a build, so it must fit this machine and not the target.
  bool isBuildTool() const;
};

Words knownReleases();
Words knownLibraries();
// "13.0" and "13.0.2" both name 13.0.2; "13" does too.
bool namesRelease(const std::string& version, const std::string& release);
// The first known release that `version` names; for none, the default. Throws Error.
std::string chooseRelease(const std::string& version);
// What every build needs, the libraries named, and those that they load. Throws Error.
std::vector<Wheel> wheelsFor(const std::string& release, const Words& libraries);
// The names that `wheelsFor` takes for the libraries among these packages.
Words librariesAmong(const Words& packages);

}  // namespace reedcc
