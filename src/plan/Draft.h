#pragma once

#include <set>

#include "plan/Architectures.h"
#include "plan/HostFlags.h"
#include "plan/Planner.h"

namespace reedcc {

// One input on its way through the plan.
struct Unit {
  Input input;
  std::string base;           // The path, less its ending, of its intermediate files.
  std::string destination;    // The file that the user will see it end up in.
  Words dependencyFiles;      // One for each pass that has been planned.
  Words layoutFiles;          // Likewise, with the host's last.
  bool savesBitcode = false;  // For -dlto.
  bool isTrial = false;       // Whether only the register guard would compile it.
};

// A plan while it is being made, with what it is made from.
class Draft {
 public:
  Draft(const Request& request, const Toolchain& tools, const Workspace& workspace);

  // A base for intermediate files that no other unit has.
  std::string claimBase(const std::string& stem);
  // Where to make a result, so that it is moved to `destination` at the end.
  std::string stage(const std::string& destination);
  void addStep(const Step& step);
  // A file under reedcc/ in the overlay.
  std::string ownFile(const std::string& name) const { return tools.overlay + "/reedcc/" + name; }
  // The path of a program of the toolkit's that only some builds need.
  const std::string& need(const std::string& program, const std::string& name) const;

  const Request& request;
  const Toolchain& tools;
  const Workspace& workspace;
  Plan plan;
  const std::vector<DeviceTarget> targets;
  const HostFlags hostFlags;

 private:
  std::set<std::string> bases_;
};

}  // namespace reedcc
