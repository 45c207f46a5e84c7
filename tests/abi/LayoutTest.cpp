#include <catch2/catch.hpp>
#include <deque>
#include <future>
#include <iostream>
#include <set>

#include "KnownDifferences.h"
#include "Layouts.h"
#include "RandomTypes.h"
#include "Settings.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "support/Error.h"

CATCH_TRANSLATE_EXCEPTION(const reedcc::Error& error) { return describe(error); }

namespace reedcc::suite {
namespace {

constexpr int batchSize = 1000;
constexpr int recordedTypes = 500;
constexpr size_t mostToShrink = 6;

bool hasLiveReference() { return !settings().nvcc.empty() || !settings().target.empty(); }

std::string scopeOf(const std::string& type) { return type.substr(0, type.find("::")); }

// Random types in one header, each in a namespace of its own.
class Batch {
 public:
  Batch(std::vector<RandomType> batchTypes, const Words& sabotage = {})
      : types(std::move(batchTypes)) {
    while (!tryToMeasure(sabotage)) {
    }
  }

  // The worst outcome among the parts of a type, and the first part that has it.
  std::pair<Outcome, std::string> judge(size_t index) const {
    const std::string scope = "r" + std::to_string(index);
    const Layouts& all = measurement.described.host;
    std::pair<Outcome, std::string> worst{Outcome::Unmeasured, ""};
    for (auto part = all.lower_bound(scope + "::");
         part != all.end() && scopeOf(part->first) == scope; ++part) {
      const Outcome outcome = suite::judge(measurement, part->first);
      if (worst.second.empty() || outcome > worst.first) worst = {outcome, part->first};
    }
    return worst;
  }

  std::string sideTaken(size_t index) const {
    const std::string scope = "r" + std::to_string(index);
    const auto isTaken = [&](const Layouts& side) {
      return std::ranges::all_of(measurement.reedcc.host, [&](const auto& part) {
        return scopeOf(part.first) != scope || side.at(part.first) == part.second;
      });
    };
    if (isTaken(measurement.reference.host)) return "its host's layout";
    return isTaken(measurement.reference.device) ? "its device's layout" : "neither's layout";
  }

  // For each of the first `count` types, why it is no failure; else nothing. A known difference
  // counts only if the type agrees once the construct to blame is taken out.
  Words explain(size_t count = SIZE_MAX) const {
    Words verdicts;
    std::vector<RandomType> mended;
    std::vector<size_t> originals;
    for (size_t index = 0; index < std::min(count, types.size()); ++index) {
      const Outcome outcome = judge(index).first;
      std::string& verdict = verdicts.emplace_back();
      if (outcome == Outcome::Agrees)
        verdict = crashNvcc_.contains(index) ? "nvcc crashes" : "agree";
      if (outcome == Outcome::NvccContradictsItself) {
        verdict = "nvcc's sides disagree with each other, and reedcc has " + sideTaken(index);
      }
      if (outcome != Outcome::DiffersFromReference) continue;
      RandomType type = types[index];
      verdict = removeKnownDifferences(type);
      if (verdict.empty()) continue;
      mended.push_back(type);
      originals.push_back(index);
    }
    if (mended.empty()) return verdicts;
    const Batch proof(mended);
    for (size_t index = 0; index < mended.size(); ++index) {
      if (proof.judge(index).first > Outcome::NvccContradictsItself)
        verdicts[originals[index]] = "";
    }
    return verdicts;
  }

  std::vector<RandomType> types;
  Measurement measurement;

 private:
  // nvcc crashes on a few types. Each is then left out, and counted apart.
  bool tryToMeasure(const Words& sabotage) {
    std::string source = randomTypePreamble;
    std::map<long long, size_t> byLastLine;
    long long lines = std::ranges::count(source, '\n');
    for (size_t index = 0; index < types.size(); ++index) {
      const std::string part = sourceOf(crashNvcc_.contains(index) ? RandomType{} : types[index],
                                        "r" + std::to_string(index));
      source += part;
      byLastLine[lines += std::ranges::count(part, '\n')] = index;
    }
    const os::TemporaryFolder folder;
    os::writeFile(folder.path() + "/random.h", source);
    try {
      measurement = measure(folder.path() + "/random.h", sabotage);
      return true;
    } catch (const Error& error) {
      const auto culprit =
          byLastLine.lower_bound(numberAfter(error.cause, "random.h(").value_or(lines + 1));
      if (!contains(error.cause, "Internal Compiler Error") || culprit == byLastLine.end() ||
          !crashNvcc_.insert(culprit->second).second) {
        throw;
      }
      return false;
    }
  }

  std::set<size_t> crashNvcc_;
};

std::vector<RandomType> typesFromSeeds(int first, int count) {
  std::vector<RandomType> types;
  for (int seed = first; seed < first + count; ++seed) types.push_back(randomType(seed));
  return types;
}

std::vector<bool> unexplained(const Batch& batch) {
  std::vector<bool> fails;
  for (const std::string& verdict : batch.explain()) fails.push_back(verdict.empty());
  return fails;
}

std::string shrinkAndPrint(const std::vector<RandomType>& failing) {
  const Batch smallest(
      shrink(failing, [](const std::vector<RandomType>& types) { return unexplained(types); }));
  std::string text;
  for (size_t index = 0; index < failing.size(); ++index) {
    text += sourceOf(smallest.types[index], "r" + std::to_string(index)) +
            evidence(smallest.measurement, smallest.judge(index).second) + "\n";
  }
  return text;
}

Layouts firstTypesOf(Layouts layouts) {
  std::erase_if(layouts, [](const auto& entry) {
    return numberAfter(scopeOf(entry.first), "r").value_or(recordedTypes) >= recordedTypes;
  });
  return layouts;
}

void checkHandPicked(const Measurement& measurement) {
  for (const auto& [type, facts] : measurement.described.host) {
    const Outcome outcome = judge(measurement, type);
    const KnownDifference known = knownDifference(type);
    INFO(evidence(measurement, type));
    if (outcome == Outcome::NvccContradictsItself && known.reason.empty()) {
      std::cout << "nvcc's sides disagree with each other on " << evidence(measurement, type);
    } else {
      CHECK(outcome == known.outcome);
      if (!known.reason.empty()) std::cout << type << " differs: " << known.reason << "\n";
    }
  }
}

}  // namespace

TEST_CASE("hand-picked types are laid out as by the reference", "[layout]") {
  Measurement measurement = measure(settings().sources + "/layout/types.h");
  // Worked out by hand, so that the sides can't merely agree on nonsense.
  CHECK(measurement.reedcc.device.at("HoldsFloat4") ==
        "48 16 48; before 0 0 1; value 16 16 16; after 32 32 1");
  CHECK(measurement.reedcc.host.at("Bits") == "8 4 8; a 0 3; b 32 30; c 62 1");
  if (hasLiveReference()) checkHandPicked(measurement);
  if (!settings().target.empty()) return;
  recordIfAsked("hand-picked", toRecording(measurement.reference));
  measurement.reference = fromRecording(recorded("hand-picked"));
  checkHandPicked(measurement);
}

TEST_CASE("random types are laid out as by the reference", "[layout]") {
  std::map<std::string, int> tally;
  std::vector<RandomType> failing;
  Words failingSeeds;
  const int end = settings().firstSeed + settings().typeCount;
  std::deque<std::future<Batch>> ahead;
  for (int first = settings().firstSeed, started = first; first < end; first += batchSize) {
    for (; started < end && ahead.size() <= os::processorCount(); started += batchSize) {
      ahead.push_back(std::async(std::launch::async, [=] {
        return Batch(typesFromSeeds(started, std::min(batchSize, end - started)));
      }));
    }
    Batch batch = ahead.front().get();
    ahead.pop_front();
    const auto judgeFirst = [&](size_t count, const std::string& label) {
      const Words verdicts = batch.explain(count);
      for (size_t index = 0; index < verdicts.size(); ++index) {
        const std::string& verdict = verdicts[index];
        ++tally[label + (verdict.empty() ? "UNEXPLAINED" : verdict)];
        if (!verdict.empty()) continue;
        failingSeeds.push_back(std::to_string(first + index));
        std::cout << "Seed " << failingSeeds.back() << " fails:\n"
                  << sourceOf(batch.types[index], "r" + std::to_string(index))
                  << evidence(batch.measurement, batch.judge(index).second) << std::flush;
        if (failing.size() < mostToShrink) failing.push_back(batch.types[index]);
      }
    };
    judgeFirst(batchSize, !settings().target.empty() ? "clang's MSVC layout: "
                          : hasLiveReference()       ? "live nvcc: "
                                                     : "host and device only: ");
    std::cout << "Seeds " << first << " to " << first + batch.types.size() - 1 << " are judged"
              << std::endl;
    if (first != 0 || !settings().target.empty()) continue;
    recordIfAsked("random", firstTypesOf(toRecording(batch.measurement.reference)));
    batch.measurement.reference = fromRecording(recorded("random"));
    judgeFirst(recordedTypes, "recorded nvcc: ");
  }
  for (const auto& [verdict, count] : tally) std::cout << count << "\t" << verdict << "\n";
  if (!failing.empty()) std::cout << "The first failures, shrunk:\n" << shrinkAndPrint(failing);
  CAPTURE(failingSeeds);
  CHECK(failingSeeds.empty());
}

TEST_CASE("a flag that changes the ABI is caught", "[layout]") {
  RandomType withEnum{.fields = {{.scalar = "Plain"}}};
  RandomType withPadding{.fields = {{.scalar = "char"}, {.scalar = "double"}}};
  RandomType untouched{.fields = {{.scalar = "char"}}};
  SECTION("on one side") {
    const Batch batch({withEnum, untouched}, {"-Xdevice", "-fshort-enums"});
    CHECK(batch.judge(0).first == Outcome::PassesDisagree);
    CHECK(batch.judge(1).first == Outcome::Agrees);
  }
  SECTION("on both sides") {
    if (!hasLiveReference()) return;
    const Batch batch({withPadding, untouched},
                      {"-Xdevice", "-fpack-struct=4", "-Xcompiler", "-fpack-struct=4"});
    CHECK(batch.judge(0).first == Outcome::DiffersFromReference);
    CHECK(unexplained(batch) == std::vector{true, false});
  }
}

TEST_CASE("a failing type shrinks to its cause", "[machinery]") {
  const auto fails = [](const RandomType& type) {
    return contains(sourceOf(type, "r"), "wchar_t") &&
           anyPart(type, [](const RandomType& part) { return part.pragmaPack == 2; });
  };
  std::vector<RandomType> failing = typesFromSeeds(0, 1000);
  std::erase_if(failing, std::not_fn(fails));
  REQUIRE(failing.size() > 5);
  for (const RandomType& type : shrink(failing, [&](const std::vector<RandomType>& candidates) {
         std::vector<bool> verdicts;
         for (const RandomType& candidate : candidates) verdicts.push_back(fails(candidate));
         return verdicts;
       })) {
    const std::string source = sourceOf(type, "r");
    INFO(source);
    CHECK(fails(type));
    CHECK(std::ranges::count(source, ';') <= 7);
  }
}

}  // namespace reedcc::suite
