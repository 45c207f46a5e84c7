#include "compare/Comparison.h"

#include "compare/Recording.h"

namespace reedcc::compare {
namespace {

// A difference must hold over these further pairs of runs, since chance may have made it.
constexpr unsigned confirmingRounds = 2, mostCheckedRuns = 3 + 2 * confirmingRounds;

record::Settings settingsFor(const ComparisonRequest& request) {
  return {.firstLaunch = request.firstLaunch,
          .lastLaunch = request.lastLaunch,
          .kernels = request.kernels};
}

Results checkResults(const ComparisonRequest& request, Recording& recording) {
  // A run's share of the disk goes to its log, to the contents that it guesses to be needed, and to
  // those that earlier runs have shown to be. Without a tolerance, few are.
  const uint64_t share = request.diskBytes / mostCheckedRuns, wantedBytes = share / 4;
  record::Settings settings = settingsFor(request);
  settings.logBytes = share / 4;
  settings.contentsBytes = share / (request.tolerance.isSet() ? 2 : 16);

  std::vector<RecordedRun> runs;
  std::vector<uint64_t> wanted;
  const auto run = [&](Side side, size_t fill) {
    settings.fill = request.fillsWithZeros ? 0 : record::fills[fill];
    runs.push_back(recording.record(side, settings, wanted));
  };
  run(Reference, 0);
  // One launch more shows that a run goes on, and it may do so for ever.
  settings.lastLaunch = std::min(settings.lastLaunch, Recording::launchesOf(runs[0]) + 1);
  // The builds take turns, so that a seed from the clock can't be the same for the reference alone.
  for (unsigned round = 0;; ++round) {
    run(Candidate, 0);
    run(Reference, round < confirmingRounds ? 1 : 0);
    Results results = compareResults(runs, request.tolerance, wantedBytes);
    const bool isSettled =
        results.verdict() != Verdict::Differs && !results.inputDifference && results.wanted.empty();
    if (isSettled || round == confirmingRounds) return results;
    wanted.assign(results.wanted.begin(), results.wanted.end());
  }
}

Speed measureSpeed(const ComparisonRequest& request, Recording& recording) {
  record::Settings settings = settingsFor(request);
  settings.timing = true;
  std::vector<std::array<RecordedRun, 2>> rounds;
  while (rounds.size() < request.timedRuns) {
    rounds.push_back(
        {recording.record(Reference, settings), recording.record(Candidate, settings)});
    if (rounds.back()[Reference].hung || rounds.back()[Candidate].hung) break;
  }
  return compareSpeed(rounds, request.kernels);
}

}  // namespace

Comparison comparePrograms(const ComparisonRequest& request) {
  Recording recording(request.commands, request.cudaPath, request.timeoutSeconds);
  Comparison comparison;
  if (request.checksResults) comparison.results = checkResults(request, recording);
  // Builds that do different things have no times to compare, and one of them may never end.
  const bool diverged = comparison.results && comparison.results->divergence &&
                        comparison.results->divergence->isSteady;
  if (request.timedRuns != 0 && !diverged) comparison.speed = measureSpeed(request, recording);
  return comparison;
}

}  // namespace reedcc::compare
