#include "run/Runner.h"

#include <chrono>
#include <fstream>
#include <iostream>
#include <mutex>

#include "cache/Cache.h"
#include "cache/SourceVersions.h"
#include "os/Files.h"
#include "remote/Client.h"
#include "run/DeviceObjects.h"
#include "run/Diagnostics.h"
#include "run/RegisterGuard.h"
#include "run/Scheduler.h"
#include "run/Steps.h"
#include "support/Error.h"
#include "support/ObjectFiles.h"

namespace reedcc {
namespace {

struct Outcome {
  os::ProcessResult result;
  std::chrono::duration<double, std::milli> time;
};

os::ProcessResult runOne(const Job& job) {
  if (job.step) return {.errors = runStep(*job.step)};
  const std::optional<os::ProcessResult> remote = runOnWorker(job);
  return remote ? *remote : runThroughCache(job);
}

os::ProcessResult execute(const Job& job) {
  try {
    if (!job.moduleList.empty() && listedModuleIds(job.moduleList).empty()) {
      os::writeFile(job.outputs.front(), makeArchive({}));
      return {};
    }
    if (!job.recompilation.empty()) return assembleWithinLimits(job, runOne);
    const os::ProcessResult result = runOne(job);
    return job.onlyMeasures && result.succeeded() ? os::ProcessResult() : result;
  } catch (const Error& error) {
    return {.exitCode = error.exitCode, .errors = describe(error)};
  } catch (const std::exception& error) {
    return {.exitCode = 1, .errors = describe({.cause = error.what()})};
  }
}

std::string csvField(const std::string& text) { return '"' + replaceAll(text, "\"", "\"\"") + '"'; }

class Runner {
 public:
  Runner(const Plan& plan, const RunSettings& settings)
      : plan_(plan), settings_(settings), outcomes_(plan.jobs.size()) {}

  // Empty if a source was saved meanwhile, so that its passes may have read different versions.
  std::optional<int> run() {
    const SourceVersions sources(plan_.jobs);
    for (const Product& product : plan_.products)
      fs::create_directories(fs::path(product.staged).parent_path());
    const bool succeeded =
        schedule(plan_.jobs, settings_.threads, [this](size_t index) { return runJob(index); });
    if (os::interrupted()) return 1;
    if (const std::string saved = sources.firstChanged(); !saved.empty()) {
      std::cerr << "reedcc: note: " << saved << " changed while it was being compiled\n";
      return std::nullopt;
    }
    for (; reported_ < outcomes_.size(); ++reported_)
      if (outcomes_[reported_]) report(reported_);
    if (!settings_.timeFile.empty()) writeTimes();
    if (!succeeded) return 1;
    publish();
    return 0;
  }

 private:
  bool runJob(size_t index) {
    const auto start = std::chrono::steady_clock::now();
    const os::ProcessResult result = execute(plan_.jobs[index]);
    const std::lock_guard guard(mutex_);
    outcomes_[index] = {result, std::chrono::steady_clock::now() - start};
    while (!os::interrupted() && reported_ < outcomes_.size() && outcomes_[reported_])
      report(reported_++);
    return result.succeeded();
  }

  void report(size_t index) {
    const Job& job = plan_.jobs[index];
    const os::ProcessResult& result = outcomes_[index]->result;
    if (settings_.verbose) std::cerr << print(job);
    std::cout << result.output << std::flush;
    const bool isPass = job.stage == Stage::DevicePass || job.stage == Stage::HostPass;
    std::cerr << (isPass ? filter_.withoutRepeats(result.errors) : result.errors);
    if (!result.succeeded()) std::cerr << explainFailure(job, result);
  }

  // The columns are nvcc's.
  void writeTimes() const {
    const std::string& path = settings_.timeFile;
    std::string table;
    if (path == "-" || !os::exists(path))
      table =
          "source file name , phase name , phase input files , phase output file , arch , "
          "tool, metric , unit\n";
    for (size_t index = 0; index < outcomes_.size(); ++index) {
      const Job& job = plan_.jobs[index];
      if (!outcomes_[index]) continue;
      table +=
          join({csvField(job.source), std::string(nameOf(job.stage)),
                csvField(join(job.inputs, " ")), csvField(join(job.outputs, " ")), job.architecture,
                "reedcc", std::to_string(outcomes_[index]->time.count()), "ms\n"},
               ",");
    }
    std::ofstream file;
    if (path != "-") file.open(fs::path(path).c_str(), std::ios::app);
    if (!((path == "-" ? std::cout : file) << table << std::flush))
      throw Error{.cause = "cannot write " + path, .fix = "give --time a writable file, or -"};
  }

  void publish() const {
    for (const auto& [staged, destination] : plan_.products) {
      if (destination == "/dev/null") continue;
      if (destination == "-") {
        std::cout << os::readFile(staged).value_or("");
        os::flushStandardOutput();
        continue;
      }
      // Compilers and linkers may write more files beside the output.
      const fs::path folder = fs::path(staged).parent_path();
      for (const std::string& name : os::listFolder(folder.generic_string()))
        if (name != fs::path(staged).filename() && !fs::is_other(destination))
          os::moveFile((folder / name).generic_string(),
                       fs::path(destination).replace_filename(name).generic_string());
      os::moveFile(staged, destination);
    }
  }

  const Plan& plan_;
  const RunSettings& settings_;
  std::vector<std::optional<Outcome>> outcomes_;
  size_t reported_ = 0;
  DiagnosticFilter filter_;
  std::mutex mutex_;
};

}  // namespace

int runPlan(const Plan& plan, const RunSettings& settings) {
  for (int attempt = 0; attempt < 3; ++attempt)
    if (const std::optional<int> exitCode = Runner(plan, settings).run()) return *exitCode;
  throw Error{.cause = "a source keeps changing", .fix = "compile it when it has been written"};
}

}  // namespace reedcc
