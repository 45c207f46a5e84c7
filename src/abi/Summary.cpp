#include "abi/Summary.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "layout/Explain.h"
#include "layout/Report.h"

namespace reedcc::abi {
namespace {

using nlohmann::json;

std::string statusOf(const Outcome& outcome) {
  if (!outcome.mismatches.empty()) return "mismatch";
  return outcome.unchecked.empty() ? "agrees" : "unchecked";
}

size_t countOf(const Check& check, const std::string& status) {
  return std::ranges::count(check.outcomes, status, statusOf);
}

json layoutOf(const Type& type, const std::string& side) {
  json members = json::array();
  for (const Member& member : type.members) {
    members.push_back({{"name", member.name},
                       {"kind", member.kind},
                       {"bitOffset", member.bitOffset},
                       {"bitSize", member.bitSize}});
  }
  return {{"side", side},
          {"type", type.name},
          {"size", type.size},
          {"alignment", type.alignment},
          {"members", std::move(members)}};
}

json toJson(const Mismatch& mismatch) {
  const Comparison& sides = *mismatch.comparison;
  const Difference& difference = *mismatch.finding->difference;
  const Difference& origin = difference.innermost();
  const Explanation explanation = explain(sides, difference);
  const Member* member = origin.firstMember();
  return {{"layouts", json::array({layoutOf(*difference.left, sides.left.side),
                                   layoutOf(*difference.right, sides.right.side)})},
          {"firstDifference",
           {{"type", origin.left->name},
            {"member", member ? json(member->name) : json()},
            {"file", origin.place().file},
            {"line", origin.place().line}}},
          {"throughPointer", mismatch.finding->verdict == Verdict::PointeeDiffers},
          {"nvccContradictsItself", mismatch.nvccContradictsItself},
          {"cause", explanation.cause},
          {"fix", explanation.fix}};
}

}  // namespace

std::string summaryAsText(const Check& check) {
  std::string text;
  std::map<const Comparison*, DifferencePrinter> printers;
  for (const Outcome& outcome : check.outcomes) {
    for (const auto& [comparison, finding, nvccContradictsItself] : outcome.mismatches) {
      text += printers.try_emplace(comparison, *comparison).first->second.print(*finding, "error");
      if (nvccContradictsItself) {
        text += "  note: nvcc's host and device sides disagree with each other here\n";
      }
      text += "\n";
    }
  }
  for (const Outcome& outcome : check.outcomes) {
    if (statusOf(outcome) != "unchecked") continue;
    text += outcome.subject->place.text() + ": unchecked: " + outcome.subject->title() + ": " +
            join(outcome.unchecked, "; ") + "\n";
  }
  if (check.sides.empty()) return text;
  return text + std::to_string(countOf(check, "agrees")) + " agree, " +
         std::to_string(countOf(check, "mismatch")) + " differ, " +
         std::to_string(countOf(check, "unchecked")) + " unchecked (" + join(check.sides, ", ") +
         ")\n";
}

std::string summaryAsJson(const Check& check, int exitCode) {
  json document{{"format", "reedcc-abi-report"}, {"version", 1},
                {"exitCode", exitCode},          {"sides", check.sides},
                {"failures", json::array()},     {"subjects", json::array()}};
  for (const char* status : {"agrees", "mismatch", "unchecked"}) {
    document["counts"][status] = countOf(check, status);
  }
  for (const Error& failure : check.failures) {
    document["failures"].push_back({{"cause", failure.cause}, {"fix", failure.fix}});
  }
  for (const Outcome& outcome : check.outcomes) {
    const Subject& subject = *outcome.subject;
    json entry{{"kind", subject.kind},        {"name", subject.name},
               {"file", subject.place.file},  {"line", subject.place.line},
               {"status", statusOf(outcome)}, {"uncheckedBecause", outcome.unchecked},
               {"mismatches", json::array()}};
    if (subject.position) entry["position"] = subject.position;
    for (const Mismatch& mismatch : outcome.mismatches)
      entry["mismatches"].push_back(toJson(mismatch));
    document["subjects"].push_back(std::move(entry));
  }
  return document.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace reedcc::abi
