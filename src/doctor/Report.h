// What `reedcc doctor` found.
#pragma once

#include <functional>

#include "support/Text.h"

namespace reedcc {

enum class Status {
  Ok,
  Absent,   // Not there, and not needed to build.
  Warning,  // Builds work, less well.
  Failed,
  Skipped  // Something that it depends on failed or is absent.
};

struct Check {
  std::string name;
  Status status = Status::Ok;
  std::string detail;  // What was found, or the cause.
  std::string fix;
};

struct DoctorReport {
  std::vector<Check> checks;
  bool canBuild = false;
  bool canRun = false;

  // Runs `check` if all that it `needs` passed. It returns what it found, or throws Error, which
  // counts as `onError`.
  void add(const std::string& name, const Words& needs, const std::function<std::string()>& check,
           Status onError = Status::Failed);
  bool passed(const std::string& name) const;
  bool healthy() const;
};

std::string asText(const DoctorReport& report);
std::string asJson(const DoctorReport& report);

}  // namespace reedcc
