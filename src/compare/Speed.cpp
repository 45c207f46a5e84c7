#include "compare/Speed.h"

#include <algorithm>
#include <map>

#include "compare/KernelNames.h"
#include "compare/Pairing.h"
#include "os/Files.h"

namespace reedcc::compare {
namespace {

struct TimedBuild {
  Words symbols;  // In the order of first launches.
  std::map<std::string, std::map<size_t, record::Timing>> timings;  // By symbol, then by round.

  void add(const RecordedRun& run, size_t round, const Words& selection) {
    for (LogReader log(run); const auto message = log.next();) {
      if (message->kind != record::Kind::Timing) continue;
      const std::string symbol = message->tail<record::Timing>();
      if (!isSelected(symbol, selection)) continue;
      if (!timings.contains(symbol)) symbols.push_back(symbol);
      timings[symbol][round] = message->as<record::Timing>();
    }
  }

  record::Timing median(const std::string& symbol) const {
    std::vector<record::Timing> all;
    for (const auto& [round, timing] : timings.at(symbol)) all.push_back(timing);
    std::ranges::sort(all, {}, &record::Timing::nanoseconds);
    return all[(all.size() - 1) / 2];
  }
};

std::optional<KernelSpeed::Ratio> ratioOf(const std::map<size_t, record::Timing>& reference,
                                          const std::map<size_t, record::Timing>& candidate) {
  const auto perLaunch = [](const record::Timing& timing) {
    return double(timing.nanoseconds) / double(timing.launches);
  };
  std::vector<double> ratios;
  for (const auto& [round, timing] : reference)
    if (candidate.contains(round) && timing.nanoseconds != 0)
      ratios.push_back(perLaunch(candidate.at(round)) / perLaunch(timing));
  if (ratios.empty()) return std::nullopt;
  std::ranges::sort(ratios);
  const double median = (ratios[(ratios.size() - 1) / 2] + ratios[ratios.size() / 2]) / 2;
  return KernelSpeed::Ratio{median, ratios.front(), ratios.back()};
}

}  // namespace

Speed compareSpeed(const std::vector<std::array<RecordedRun, 2>>& rounds, const Words& kernels) {
  Speed speed = {.runs = unsigned(rounds.size())};
  const auto doubt = [&](const std::string& text) {
    if (!contains(speed.doubts, text)) speed.doubts.push_back(text);
  };
  std::array<TimedBuild, 2> builds;
  for (size_t round = 0; round < rounds.size(); ++round) {
    for (const RecordedRun& run : rounds[round]) {
      builds[run.side].add(run, round, kernels);
      if (run.failed())
        doubt(std::string(run.side == Reference ? "the reference " : "the candidate ") +
              run.ending() + " in a timed run");
      if (os::exists(run.folder + "/" + record::otherProcessFile))
        doubt("several processes launch kernels, and only the first was timed");
    }
  }

  for (const KernelPair& pair : pairKernels({builds[Reference].symbols, builds[Candidate].symbols},
                                            /*isInLaunchOrder=*/true)) {
    KernelSpeed& kernel = speed.kernels.emplace_back();
    std::array<std::map<size_t, record::Timing>, 2> timings;
    for (const Side side : {Candidate, Reference}) {
      if (!pair[side]) continue;
      kernel.symbol = builds[side].symbols[*pair[side]];
      kernel.builds[side] = builds[side].median(kernel.symbol);
      timings[side] = builds[side].timings[kernel.symbol];
    }
    kernel.ratio = ratioOf(timings[Reference], timings[Candidate]);
  }
  std::ranges::sort(speed.kernels, std::greater(), [](const KernelSpeed& kernel) {
    const record::Timing none = {};
    return std::max(kernel.builds[Reference].value_or(none).nanoseconds,
                    kernel.builds[Candidate].value_or(none).nanoseconds);
  });
  if (std::ranges::none_of(speed.kernels, [](const auto& kernel) { return bool(kernel.ratio); }))
    doubt("no kernel was timed in both builds");
  return speed;
}

}  // namespace reedcc::compare
