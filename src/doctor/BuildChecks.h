// Tries one more piece of the toolchain in each step, so that a failure points at that piece.
#pragma once

#include "doctor/Report.h"
#include "model/Request.h"
#include "model/Toolchain.h"
#include "os/Files.h"

namespace reedcc {

class BuildChecks {
 public:
  explicit BuildChecks(Words flags) : flags_(std::move(flags)) {}

  void addTo(DoctorReport& report);
  // As far as they were found.
  const Toolchain& tools() const { return tools_; }
  // What the check "build" makes. It exits with 0 if its kernel works.
  std::string program() const;

 private:
  std::string checkOptions();
  std::string checkClang();
  std::string checkPlugin() const;
  std::string checkToolkit();
  std::string checkCxxLibrary();
  std::string checkLinker() const;
  std::string checkBuild() const;
  std::string file(const std::string& name) const { return scratch_->path() + "/" + name; }
  // What reedcc printed, if it failed.
  std::optional<std::string> failureOf(const Words& arguments) const;

  const Words flags_;
  Request request_;
  Toolchain tools_;
  std::optional<os::TemporaryFolder> scratch_;
};

}  // namespace reedcc
