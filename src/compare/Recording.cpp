#include "compare/Recording.h"

#include <chrono>
#include <iostream>

#include "discover/Discover.h"
#include "discover/FindToolkit.h"
#include "discover/InstalledToolkits.h"
#include "model/Target.h"
#include "os/Environment.h"

namespace reedcc::compare {
namespace {

std::string findCupti(const std::string& cudaPath) {
  const Toolkit toolkit = findToolkit(cudaPath);
  Words folders = toolkit.libraryFolders;
  folders.push_back(toolkit.root + "/extras/CUPTI/lib64");
  for (const std::string& installed : installedToolkitFolders({}))
    folders.push_back(installed + "/lib");
  for (const std::string& folder : folders)
    for (const std::string& name : os::listFolder(folder))
      if (name.starts_with("libcupti.so")) return folder + "/" + name;
  throw Error{.cause = "the toolkit in " + toolkit.root + " has no CUPTI, which records launches",
              .fix = "run `reedcc toolkit install cupti`"};
}

double secondsNow() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

Recording::Recording(std::array<Words, 2> commands, const std::string& cudaPath,
                     unsigned timeoutSeconds)
    : commands_(std::move(commands)), timeoutSeconds_(timeoutSeconds) {
  if (isWindows(os::nativeTarget))
    throw Error{.cause = "on Windows, reedcc cannot record a program's launches",
                .fix = "compare Linux builds, or use --resources, which runs nothing"};
  if (os::installedGpus().empty())
    throw Error{.cause = "there is no GPU to run the builds on",
                .fix = "see what `reedcc doctor` says, or use --resources, which needs none"};
  cupti_ = findCupti(cudaPath);
  const std::string recorder = installPrefix() + "/lib/reedcc/reedcc-recorder.so";
  if (!os::isFile(recorder))
    throw Error{.cause = recorder + " is missing",
                .fix = "reinstall reedcc; bin/, lib/ and share/ must stay together"};
  os::setEnvironment("CUDA_INJECTION64_PATH", recorder);
}

uint64_t Recording::launchesOf(const RecordedRun& run) {
  const std::string bytes = os::readFile(run.folder + "/" + record::progressFile).value_or("");
  return bytes.size() == sizeof(uint64_t) ? valueAt<uint64_t>(bytes, 0) : 0;
}

void Recording::supervise(RecordedRun& run, bool timing) {
  constexpr double secondsPerReport = 5, graceSeconds = 30, slowdownAllowed = 10;
  std::optional<double>& referencePause = longestPause_[timing];
  double limit = timeoutSeconds_;
  if (limit == 0 && referencePause) limit = graceSeconds + slowdownAllowed * *referencePause;

  const double start = secondsNow();
  double lastLaunch = start, lastReport = start, longestPause = 0;
  uint64_t launches = 0;
  run.process = os::runSupervised(commands_[run.side], [&] {
    const double now = secondsNow();
    if (const uint64_t count = launchesOf(run); count != std::exchange(launches, count))
      lastLaunch = now;
    longestPause = std::max(longestPause, now - lastLaunch);
    if (now - lastReport >= secondsPerReport) {
      lastReport = now;
      std::cerr << "reedcc: run " << runs_ << ", " << (timing ? "timing the " : "checking the ")
                << (run.side == Reference ? "reference: " : "candidate: ") << launches
                << " launches in " << int(now - start) << " s\n";
    }
    run.hung |= limit != 0 && now - lastLaunch > limit;
    return !run.hung;
  });
  if (run.side == Reference) referencePause = std::max(referencePause.value_or(0), longestPause);
}

RecordedRun Recording::record(Side side, record::Settings settings,
                              const std::vector<uint64_t>& wanted) {
  RecordedRun run = {side, os::realPath(folder_.path()) + "/" + std::to_string(++runs_),
                     settings.fill};
  fs::create_directory(run.folder);
  settings.cupti = cupti_;
  const std::string settingsFile = run.folder + "/settings.json";
  os::writeFile(settingsFile, nlohmann::json(settings).dump());
  os::writeFile(run.folder + "/" + record::wantedFile,
                {reinterpret_cast<const char*>(wanted.data()), wanted.size() * sizeof(uint64_t)});
  os::setEnvironment(record::settingsVariable, settingsFile);
  supervise(run, settings.timing);

  if (os::interrupted()) throw Error{.cause = "interrupted"};
  if (const auto failure = os::readFile(run.folder + "/" + record::failureFile)) {
    if (failure->empty())
      throw Error{.cause = "the disk filled up with the records",
                  .fix = "lower --disk, or set TMPDIR to a folder with more room"};
    throw Error{.cause = "cannot record " + commands_[side].front() + ": " + *failure,
                .fix =
                    "run no other profiler meanwhile, and take a CUPTI that suits the driver, "
                    "with --cuda-path"};
  }
  return run;
}

}  // namespace reedcc::compare
