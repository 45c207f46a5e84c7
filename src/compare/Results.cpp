#include "compare/Results.h"

#include <algorithm>

#include "compare/Arguments.h"
#include "compare/KernelNames.h"
#include "os/Files.h"

namespace reedcc::compare {
namespace {

// What a later launch can show about an earlier one.
struct Hindsight {
  std::set<std::string> varyingKernels;  // Two runs of one that varies may agree by chance.
  bool hasSeveralThreads = false;
  bool operator==(const Hindsight&) const = default;
};

// What one run does at some point.
struct Event {
  std::string key, description;
  bool isFailure = false;
};

struct Judgement {
  Outcome outcome;
  std::string reason;
};

std::string launchedName(const Replay& replay) {
  return replay.kernel().symbol.empty() ? "a graph" : shortName(replay.kernel().symbol);
}

Event endOf(const Replay& replay) {
  if (replay.wasEndedAsRequested()) return {"stopped", "is stopped"};
  return {replay.run().ending(), replay.run().ending(), replay.run().failed()};
}

class ResultComparison {
 public:
  ResultComparison(const std::vector<RecordedRun>& runs, StoredContents& contents,
                   const Tolerance& tolerance, uint64_t wantedBytes, Hindsight& hindsight)
      : replays_(runs.begin(), runs.end()),
        memory_(replays_, contents, tolerance, wantedBytes),
        hindsight_(hindsight) {}

  Results compare() {
    while (!os::interrupted() && compareLaunch()) continue;
    for (const Replay& replay : replays_) {
      ++results_.runs[replay.run().side];
      if (os::exists(replay.run().folder + "/" + record::otherProcessFile))
        doubt("several processes launch kernels, and only the first was checked");
    }
    const bool comparedSomething = std::ranges::any_of(results_.kernels, [](const auto& kernel) {
      return kernel.outcome != Outcome::ChangesNothing;
    });
    if (!comparedSomething && !results_.divergence)
      doubt(results_.kernels.empty() ? "no launch was checked" : "no launch changed any memory");
    results_.wanted = memory_.wanted();
    return results_;
  }

 private:
  // False where there is no more to compare.
  bool compareLaunch() {
    ++launch_;
    ChangedChunks before, after;
    if (!stepAll(&Replay::goToLaunch, before, /*isWithinLaunch=*/false)) return false;
    const Replay& first = replays_.front();
    auto watch = record::Launch::Watched;
    for (const Replay& replay : replays_) {
      hindsight_.hasSeveralThreads |= replay.launch().description.thread != 0;
      watch = std::max(watch, replay.launch().description.watch);
    }
    judgeInputs(before);
    const ArgumentSurvey arguments = surveyArguments(replays_);
    const bool mayReadAll = canReadAnyRegion(arguments);
    if (!stepAll(&Replay::goPastLaunch, after, /*isWithinLaunch=*/true)) return false;

    const Likeness inputs = likenessOfInputs(arguments, mayReadAll, after);
    const Findings outputs = memory_.update(after, arguments.pointers);
    if (watch == record::Launch::NotSelected) return true;
    if ((outputs.referenceVaries || outputs.candidateVaries) && inputs != Likeness::Varies)
      hindsight_.varyingKernels.insert(first.kernel().pairingKey);
    const Judgement judgement = watch == record::Launch::Watched
                                    ? judge(arguments, inputs, outputs, after.empty())
                                    : Judgement{Outcome::NotChecked, whyUnwatched(watch)};
    if (judgement.outcome == Outcome::Varies) memory_.markAsVarying(after);
    hasVaried_ |= judgement.outcome == Outcome::Varies || outputs.referenceVaries;
    hasDiffered_ |= outputs.likeness != Likeness::Same;
    add(judgement, outputs, after, arguments.pointers);
    return true;
  }

  // False unless every run does the same, and goes on.
  bool stepAll(bool (Replay::*step)(ChangedChunks&), ChangedChunks& changed, bool isWithinLaunch) {
    std::vector<bool> goesOn;
    for (Replay& replay : replays_) goesOn.push_back((replay.*step)(changed));
    bool isUneventful = true;
    for (size_t run = 0; run < replays_.size(); ++run) {
      const Replay& replay = replays_[run];
      if (!goesOn[run] && !replay.stopCause().empty()) {
        doubt("nothing was checked from launch " + std::to_string(launch_) +
              " on: " + replay.stopCause());
        return false;
      }
      isUneventful = isUneventful && goesOn[run] && replay.launch().error.empty() &&
                     replay.kernel().pairingKey == replays_[0].kernel().pairingKey;
    }
    if (isUneventful) return true;

    std::vector<Event> events;
    for (size_t run = 0; run < replays_.size(); ++run)
      events.push_back(eventOf(replays_[run], goesOn[run], isWithinLaunch));
    if (std::ranges::count(events, events[0].key, &Event::key) != std::ssize(events)) {
      diverge(events);
      return false;
    }
    if (!goesOn[0] && events[0].isFailure)
      results_.divergence = {launch_, "each build " + events[0].description, false,
                             replays_[0].run().process.output};
    return goesOn[0];
  }

  static Event eventOf(const Replay& replay, bool goesOn, bool isWithinLaunch) {
    if (!goesOn) {
      Event end = endOf(replay);
      if (isWithinLaunch) end.description += " in " + launchedName(replay);
      return end;
    }
    const std::string& error = replay.launch().error;
    if (!isWithinLaunch) return {replay.kernel().pairingKey, "launches " + launchedName(replay)};
    if (error.empty()) return {"", "completes " + launchedName(replay)};
    return {error, "gets " + error + " from " + launchedName(replay), true};
  }

  void diverge(const std::vector<Event>& events) {
    size_t odd = 0;
    bool referenceVaries = false, candidateAgrees = false;
    for (size_t run = 1; run < events.size(); ++run) {
      const bool isSame = events[run].key == events[0].key;
      const bool isReference = replays_[run].run().side == Reference;
      candidateAgrees |= isSame && !isReference;
      if (!isSame && (odd == 0 || (isReference && !referenceVaries))) odd = run;
      referenceVaries |= !isSame && isReference;
    }
    const char* other = referenceVaries   ? " in one run, and in another it "
                        : candidateAgrees ? ", and in some runs the candidate "
                                          : ", but the candidate ";
    // How often a loop runs may follow from a value that varies.
    const bool isFailure = events[0].isFailure || events[odd].isFailure;
    const RecordedRun& shown = replays_[events[odd].isFailure ? odd : 0].run();
    results_.divergence = {
        launch_, "the reference " + events[0].description + other + events[odd].description,
        !referenceVaries && !candidateAgrees && (isFailure || !mayVary()),
        isFailure ? shown.process.output : ""};
  }

  // The host may compute with whatever it has read back, and its threads take turns as they like.
  bool mayVary() const { return hasVaried_ || hindsight_.hasSeveralThreads; }

  void judgeInputs(const ChangedChunks& changed) {
    const Findings findings = memory_.update(changed, {});
    hasVaried_ |= findings.likeness == Likeness::Varies;
    if (findings.likeness < Likeness::Differs) return;
    if (mayVary())
      memory_.markAsVarying(changed);
    else if (!hasDiffered_)
      results_.inputDifference = {launch_, memory_.examine(changed, {})};
    hasDiffered_ = true;
  }

  // Else it can read only variables, and the regions that its arguments point to.
  bool canReadAnyRegion(const ArgumentSurvey& arguments) const {
    const Replay& first = replays_.front();
    if (!arguments.areKnown || arguments.mayPointElsewhere || first.gap() != record::Gap::None)
      return true;
    for (const auto& [place, type] : arguments.pointers)
      if (first.find(place.region)->chunksWithAddresses != 0) return true;
    // Variables come last.
    for (auto region = first.regions().rbegin();
         region != first.regions().rend() && !region->first.variable.empty(); ++region)
      if (region->second.chunksWithAddresses != 0) return true;
    return false;
  }

  Likeness likenessOfInputs(const ArgumentSurvey& arguments, bool mayReadAll,
                            const ChangedChunks& written) const {
    Likeness likeness = mayReadAll ? memory_.likenessOfAll() : memory_.likenessOfVariables();
    for (const auto& [place, type] : arguments.pointers)
      likeness = std::max(likeness, memory_.likenessOf(place.region));
    for (const auto& [region, chunks] : written)
      likeness = std::max(likeness, memory_.likenessOf(region));
    return likeness;
  }

  static std::string whyUnwatched(record::Launch::Watch watch) {
    return watch == record::Launch::DuringCapture ? "a graph was being captured meanwhile"
                                                  : "it ran on a second GPU or context";
  }

  // Why the launch may have written memory that was not compared. Empty if it can't have.
  std::string blindSpot(const ArgumentSurvey& arguments, const Findings& outputs) const {
    if (!replays_[0].launch().error.empty()) return "it fails with " + replays_[0].launch().error;
    if (outputs.isUnpaired || !arguments.pointAlike) return "the runs allocate memory differently";
    for (const Replay& replay : replays_) {
      if (replay.gap() == record::Gap::UnseenOutput) return "the program uses " + replay.gapCause();
      if (!replay.kernel().description.variablesKnown) return "its variables could not be found";
      if (replay.kernel().description.usesHeap) return "it may use the device's heap";
    }
    if (!arguments.unwatchedPointer) return "";
    return "its argument " + std::to_string(*arguments.unwatchedPointer + 1) +
           " points into no allocation";
  }

  // Why the kernel may not be the cause of a difference. Empty if it is.
  std::string excuse(const ArgumentSurvey& arguments, Likeness inputs,
                     const std::string& blind) const {
    if (inputs == Likeness::Differs) return "memory that it can read differed already";
    if (inputs == Likeness::WithinTolerance) return "its inputs differed, within the tolerance";
    if (!arguments.difference.empty()) return arguments.difference;
    if (!blind.empty()) return blind;
    if (inputs == Likeness::Unknown) return "not all of its inputs could be compared";
    if (!arguments.areKnown) return "its arguments could not be compared";
    const Replay& first = replays_.front();
    return first.gap() >= record::Gap::UnseenInput ? "the program uses " + first.gapCause() : "";
  }

  Judgement judge(const ArgumentSurvey& arguments, Likeness inputs, const Findings& outputs,
                  bool changesNothing) const {
    const std::string blind = blindSpot(arguments, outputs);
    if (outputs.isUnpaired || !arguments.pointAlike) return {Outcome::NotChecked, blind};
    if (outputs.likeness < Likeness::Differs) {
      if (!blind.empty()) return {Outcome::NotChecked, blind};
      if (outputs.likeness == Likeness::Unknown)
        return {Outcome::NotChecked, "the values that are needed exceed --disk"};
      if (outputs.likeness == Likeness::WithinTolerance) return {Outcome::WithinTolerance};
      return {changesNothing ? Outcome::ChangesNothing : Outcome::Agrees};
    }
    if (inputs == Likeness::Varies) return {Outcome::Varies, "memory that it can read varies"};
    if (outputs.candidateVaries && !outputs.referenceVaries)
      return {Outcome::Varies, "only in the candidate's runs"};
    if (hindsight_.varyingKernels.contains(replays_[0].kernel().pairingKey))
      return {Outcome::Varies, "in the reference's own runs"};
    const std::string reason = excuse(arguments, inputs, blind);
    if (reason.empty()) return {Outcome::Differs};
    if (inputs != Likeness::Differs && mayVary())
      return {Outcome::Varies, reason + ", and earlier values vary"};
    return {Outcome::DiffersWithInputs, reason};
  }

  void add(const Judgement& judgement, const Findings& outputs, const ChangedChunks& changed,
           const TypeHints& hints) {
    const std::string& symbol = replays_[0].kernel().symbol;
    const auto [index, isNew] = kernelIndices_.try_emplace(symbol, results_.kernels.size());
    if (isNew) results_.kernels.push_back({.symbol = symbol, .launch = launch_});
    KernelResult& kernel = results_.kernels[index->second];
    ++kernel.launches;
    const bool differs = judgement.outcome >= Outcome::DiffersWithInputs;
    if (judgement.outcome > kernel.outcome) {
      kernel.outcome = judgement.outcome;
      kernel.launchesWithOutcome = 0;
      kernel.launch = launch_;
      kernel.reason = judgement.reason;
      kernel.findings = differs ? memory_.examine(changed, hints) : outputs;
    }
    if (judgement.outcome != kernel.outcome) return;
    ++kernel.launchesWithOutcome;
    if (kernel.outcome != Outcome::WithinTolerance) return;
    Findings& worst = kernel.findings;
    worst.mostUlps = std::max(worst.mostUlps, outputs.mostUlps);
    worst.mostRelativeError = std::max(worst.mostRelativeError, outputs.mostRelativeError);
  }

  void doubt(const std::string& text) {
    if (!contains(results_.doubts, text)) results_.doubts.push_back(text);
  }

  std::vector<Replay> replays_;
  MemoryComparison memory_;
  Hindsight& hindsight_;
  Results results_;
  std::map<std::string, size_t> kernelIndices_;
  uint64_t launch_ = 0;
  bool hasVaried_ = false, hasDiffered_ = false;
};

}  // namespace

Verdict Results::verdict() const {
  Outcome worst = Outcome::ChangesNothing;
  for (const KernelResult& kernel : kernels) worst = std::max(worst, kernel.outcome);
  if (worst >= Outcome::DiffersWithInputs || (divergence && divergence->isSteady))
    return Verdict::Differs;
  const bool hasDoubt =
      worst >= Outcome::NotChecked || divergence || inputDifference || !doubts.empty();
  return hasDoubt ? Verdict::CouldNotTell : Verdict::Agrees;
}

Results compareResults(const std::vector<RecordedRun>& runs, const Tolerance& tolerance,
                       uint64_t wantedBytes) {
  StoredContents contents(runs);
  for (Hindsight hindsight;;) {
    const Hindsight before = hindsight;
    Results results = ResultComparison(runs, contents, tolerance, wantedBytes, hindsight).compare();
    if (hindsight == before || results.verdict() != Verdict::Differs) return results;
  }
}

}  // namespace reedcc::compare
