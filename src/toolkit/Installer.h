// Changes to the user's folder of toolkits. Each may be interrupted at any point and run again.
#pragma once

#include "discover/InstalledToolkits.h"
#include "toolkit/Catalog.h"

namespace reedcc {

struct InstallRequest {
  std::string release;
  std::string target;
  std::vector<Wheel> wheels;
  std::string client;
  std::string wheelFolder;
};

// Whether the wheel is to be the Windows one although this machine runs something else.
bool isForeign(const Wheel& wheel, const std::string& target);
// Adds what is missing, and says what it does on standard output.
void installToolkit(const InstallRequest& request);
void removeToolkit(const InstalledToolkit& toolkit);

}  // namespace reedcc
