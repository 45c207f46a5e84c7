#include "doctor/Doctor.h"

#include "cache/Store.h"
#include "doctor/BuildChecks.h"
#include "doctor/GpuChecks.h"
#include "doctor/PyTorchCheck.h"
#include "model/Target.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string checkCMake(const std::string& program) {
  const std::string version = os::runCaptured({program, "--version"}).output;
  const long long major = numberAfter(version, "version").value_or(0);
  const long long minor = numberAfter(version, ".").value_or(0);
  const std::string found = "CMake " + std::to_string(major) + "." + std::to_string(minor);
  if (std::pair(major, minor) < std::pair(3LL, 25LL))
    throw Error{.cause = program + (major ? " is " + found + ", and reedcc needs 3.25 or later"
                                          : " does not say its version"),
                .fix = "run `pip install cmake`, and put its folder first on PATH"};
  return found + ", " + program;
}

std::string checkCache() {
  const std::string folder = os::cacheFolder();
  if (folder.empty() || os::cacheRefused())
    throw Error{
        .cause = std::string("compiles are several times slower, because ") +
                 (folder.empty() ? "this user has no home folder for a cache"
                                 : "REEDCC_NO_CACHE is set"),
        .fix = folder.empty() ? "set REEDCC_CACHE_DIR" : os::howToUnset({"REEDCC_NO_CACHE"})};
  std::error_code error;
  fs::create_directories(folder, error);
  try {
    const os::TemporaryFolder trial(folder);
    os::writeFile(trial.path() + "/trial", std::string(1 << 20, ' '));
  } catch (const Error&) {
    throw Error{.cause = "compiles are several times slower, because the cache in " + folder +
                         " cannot be written" + (error ? ": " + error.message() : ""),
                .fix = "set REEDCC_CACHE_DIR to a writable folder with free space"};
  }
  if (!os::cacheEnabled())
    throw Error{.cause = "compiles are several times slower, because the cache in " + folder +
                         " cannot be kept from other users",
                .fix = "set REEDCC_CACHE_DIR to a folder of your own, on a disk that has modes"};
  return folder + ", at most " + std::to_string(store::capacity() >> 20) + " MiB";
}

}  // namespace

DoctorReport examineSetUp(const Words& flags) {
  DoctorReport report;
  BuildChecks build(flags);
  build.addTo(report);
  report.canBuild = report.passed("build");

  if (const std::string cmake = os::findProgram("cmake"); cmake.empty())
    report.checks.push_back({"cmake", Status::Absent, "only CMake projects need it",
                             "install it " + os::whereToGet("cmake")});
  else
    report.add("cmake", {}, [&] { return checkCMake(cmake); }, Status::Warning);
  report.add("cache", {}, checkCache, Status::Warning);
  if (!isWindows(os::nativeTarget)) report.checks.push_back(checkPyTorchCompiler());

  addGpuChecks(report, build);
  report.canRun = report.passed("run");
  return report;
}

}  // namespace reedcc
