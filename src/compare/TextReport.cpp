#include <algorithm>
#include <cstdio>

#include "compare/KernelNames.h"
#include "compare/Reports.h"

namespace reedcc::compare {
namespace {

template <class... Values>
std::string printed(const char* format, Values... values) {
  char text[80];
  std::snprintf(text, sizeof text, format, values...);
  return text;
}

std::string counted(uint64_t count, const std::string& one, const std::string& several) {
  return std::to_string(count) + " " + (count == 1 ? one : several);
}

std::string titleOf(const std::string& symbol) {
  return symbol.empty() ? "(graphs)" : shortName(symbol);
}

// Thrust's names run to thousands of characters. The JSON has them whole.
std::string cellTitleOf(const std::string& symbol) {
  constexpr size_t widest = 48;
  std::string title = titleOf(symbol);
  if (title.size() <= widest) return title;
  if (const size_t scope = title.rfind("::", title.find('<')); scope != title.npos)
    title.erase(0, scope + 2);
  if (title.size() <= widest) return title;
  size_t end = widest - 3;
  while (end > 0 && (title[end] & 0xc0) == 0x80) --end;
  return title.substr(0, end) + "...";
}

// Each column is as wide as its widest cell, and aligned by its letter of `alignments`: l or r.
std::string tableOf(const std::vector<Words>& rows, std::string_view alignments) {
  std::vector<size_t> widths(alignments.size());
  for (const Words& row : rows)
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  std::string text;
  for (const Words& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      line += "  " + (alignments[column] == 'l' ? row[column] + padding : padding + row[column]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

// One number if the builds have the same.
template <class Build, class Number>
std::string bothOf(const std::array<std::optional<Build>, 2>& builds, Number number) {
  Words texts;
  for (const auto& build : builds)
    texts.push_back(build ? std::to_string(std::invoke(number, *build)) : "-");
  return texts[Reference] == texts[Candidate] ? texts[Reference] : join(texts, " > ");
}

std::string distanceOf(uint64_t ulps, double relativeError) {
  return counted(ulps, "ULP", "ULPs") + printed(", relative error %.2g", relativeError);
}

std::string describeElement(const Findings& findings) {
  if (!findings.first) return "  The values were not kept; raise --disk.\n";
  const auto& [region, variable, place, values, typeIsGuessed, isUnwritten] = *findings.first;
  const ElementType& type = *values.type;
  const std::string owner =
      variable.empty() ? "allocation " + std::to_string(region.number) : shortName(variable);
  const auto value = [&](Side side, uint64_t bits) {
    if (isUnwritten[side]) return std::string("never written");
    return printValue(type, bits) +
           printed(" (0x%0*llx)", int(2 * type.bytes), static_cast<unsigned long long>(bits));
  };
  std::vector<Words> rows = {
      {"where", owner + " (" + std::string(nameOf(region.memory)) + ", " +
                    counted(region.size, "byte", "bytes") + "), offset " +
                    std::to_string(place.offset)},
      {"element", std::to_string(place.offset / type.bytes) + ", as " + std::string(type.name) +
                      (typeIsGuessed ? " (a guess)" : "")},
      {"reference", value(Reference, values.reference)},
      {"candidate", value(Candidate, values.candidate)}};
  const bool isWritten = !isUnwritten[Reference] && !isUnwritten[Candidate];
  if (values.ulps() && isWritten)
    rows.push_back({"distance", distanceOf(*values.ulps(), *values.relativeError())});
  std::string all = (findings.lacksContents ? "at least " : "") +
                    counted(findings.differingElements, "element", "elements");
  if (findings.differingElements > 1 && findings.mostUlps != 0 && isWritten)
    all += ", up to " + distanceOf(findings.mostUlps, findings.mostRelativeError);
  rows.push_back({"in all", all});
  return tableOf(rows, "ll");
}

std::string describeDifference(const KernelResult& kernel) {
  const std::string start = "Memory differs after launch " + std::to_string(kernel.launch) +
                            ", of " +
                            (kernel.symbol.empty() ? "a graph" : cellTitleOf(kernel.symbol));
  const std::string cause = kernel.outcome == Outcome::Differs
                                ? ", whose inputs were the same:\n"
                                : ". It may not be the cause, as " + kernel.reason + ":\n";
  return start + cause + describeElement(kernel.findings) + "\n";
}

std::string describeOutcome(const KernelResult& kernel) {
  const std::string when = " in " + std::to_string(kernel.launchesWithOutcome) +
                           ", first in launch " + std::to_string(kernel.launch);
  switch (kernel.outcome) {
    case Outcome::ChangesNothing:
      return "changes no memory";
    case Outcome::Agrees:
      return "agrees";
    case Outcome::WithinTolerance:
      return "within the tolerance: up to " +
             distanceOf(kernel.findings.mostUlps, kernel.findings.mostRelativeError);
    case Outcome::NotChecked:
      return "not checked" + when + ": " + kernel.reason;
    case Outcome::Varies:
      return "varies from run to run" + when + ": " + kernel.reason;
    case Outcome::DiffersWithInputs:
      return "differs" + when + ", but " + kernel.reason;
    case Outcome::Differs:
      break;
  }
  return "DIFFERS" + when;
}

std::string describeDivergence(const Divergence& divergence) {
  constexpr size_t shownLines = 5;
  std::string text =
      "At launch " + std::to_string(divergence.launch) + ", " + divergence.description + ".\n";
  const Words lines = split(divergence.output, '\n');
  for (size_t line = lines.size() - std::min(lines.size(), shownLines); line < lines.size(); ++line)
    text += "  | " + lines[line] + "\n";
  return text + "\n";
}

std::string describeResults(const Results& results) {
  std::string text;
  if (const auto& input = results.inputDifference)
    text += "Memory differs before launch " + std::to_string(input->launch) +
            ", by the host's doing or that of a launch that was left out:\n" +
            describeElement(input->findings) + "\n";

  // The first difference is shown whatever its cause, and then those whose cause is known.
  std::map<uint64_t, const KernelResult*> differing;
  for (const KernelResult& kernel : results.kernels)
    if (kernel.outcome >= Outcome::DiffersWithInputs) differing[kernel.launch] = &kernel;
  for (const auto& [launch, kernel] : differing)
    if (launch == differing.begin()->first || kernel->outcome == Outcome::Differs)
      text += describeDifference(*kernel);
  if (results.divergence) text += describeDivergence(*results.divergence);

  std::vector<Words> rows = {{"kernel", "launches", "result"}};
  for (const KernelResult& kernel : results.kernels)
    rows.push_back(
        {cellTitleOf(kernel.symbol), std::to_string(kernel.launches), describeOutcome(kernel)});
  if (rows.size() == 1) return text;
  return text + "Results, from " + counted(results.runs[Reference], "run", "runs") +
         " of the reference and " + std::to_string(results.runs[Candidate]) +
         " of the candidate:\n" + tableOf(rows, "lrl") + "\n";
}

std::string timeOf(const std::optional<record::Timing>& timing) {
  if (!timing) return "-";
  const double microseconds = double(timing->nanoseconds) / 1e3;
  if (microseconds < 1e3) return printed("%.1f us", microseconds);
  return microseconds < 1e6 ? printed("%.2f ms", microseconds / 1e3)
                            : printed("%.2f s", microseconds / 1e6);
}

std::string describeSpeed(const Speed& speed) {
  using record::Timing;
  std::vector<Words> rows = {{"kernel", "launches", "reference", "candidate", "ratio", "spread",
                              "registers", "stack", "spills"}};
  for (const auto& [symbol, builds, ratio] : speed.kernels) {
    auto known = builds;
    for (auto& build : known)
      if (build && !build->resourcesKnown) build.reset();
    rows.push_back(
        {cellTitleOf(symbol), bothOf(builds, &Timing::launches), timeOf(builds[Reference]),
         timeOf(builds[Candidate]), ratio ? printed("%.2f", ratio->median) : "-",
         ratio && speed.runs > 1 ? printed("%.2f-%.2f", ratio->lowest, ratio->highest) : "-",
         bothOf(builds, &Timing::registers), bothOf(known, &Timing::stackBytes),
         bothOf(known, &Timing::spills)});
  }
  std::string text = "Speed, from " + counted(speed.runs, "run", "runs") + " of each:\n";
  if (rows.size() > 1) text += tableOf(rows, "lrrrrrrrr");
  for (const std::string& doubt : speed.doubts) text += "  Note: " + doubt + ".\n";
  return text + "\n";
}

std::string conclusionOn(const Results& results) {
  const auto count = [&](Outcome outcome) {
    return uint64_t(std::ranges::count(results.kernels, outcome, &KernelResult::outcome));
  };
  Words doubts = results.doubts;
  if (const uint64_t kernels = count(Outcome::Varies))
    doubts.push_back(counted(kernels, "kernel varies", "kernels vary") + " from run to run");
  if (const uint64_t kernels = count(Outcome::NotChecked))
    doubts.push_back(counted(kernels, "kernel was", "kernels were") + " not checked in full");
  if (results.divergence) doubts.emplace_back("the runs did not all end well and alike");
  switch (results.verdict()) {
    case Verdict::Differs:
      return "The builds differ." +
             (results.doubts.empty() ? "" : " Also, " + join(results.doubts, "; ") + ".") + "\n";
    case Verdict::CouldNotTell:
      if (results.inputDifference) doubts.emplace_back("the kernels were given different memory");
      return "Could not tell: " + join(doubts, "; ") + ".\n";
    case Verdict::Agrees:
      break;
  }
  return std::string("The builds agree") +
         (count(Outcome::WithinTolerance) ? " within the tolerance" : "") +
         " in all that these launches wrote.\n";
}

}  // namespace

std::string_view nameOf(record::Memory memory) {
  constexpr std::array<std::string_view, 5> names = {"device", "managed", "pooled", "pinned",
                                                     "variable"};
  return names.at(size_t(memory));
}

std::string asText(const Comparison& comparison) {
  const auto& [results, speed] = comparison;
  return (results ? describeResults(*results) : "") + (speed ? describeSpeed(*speed) : "") +
         (results ? conclusionOn(*results) : "Results were not compared.\n");
}

std::string asText(const std::vector<KernelResources>& kernels) {
  using Kernel = FunctionResources;
  std::vector<Words> rows = {
      {"kernel", "for", "registers", "stack", "spills", "shared", "largest block"}};
  for (const KernelResources& kernel : kernels) {
    const auto& builds = kernel.builds;
    rows.push_back({cellTitleOf(kernel.symbol), kernel.architecture,
                    bothOf(builds, &Kernel::registers), bothOf(builds, &Kernel::stackBytes),
                    bothOf(builds, &Kernel::spills), bothOf(builds, &Kernel::sharedBytes),
                    bothOf(builds, largestBlockOf), kernel.hasShrunk() ? "SHRUNK" : ""});
  }
  const uint64_t shrunk = std::ranges::count_if(kernels, &KernelResources::hasShrunk),
                 unpaired =
                     kernels.size() - std::ranges::count_if(kernels, &KernelResources::isPaired);
  std::string text = tableOf(rows, "llrrrrrl") + "\n";
  if (shrunk != 0)
    text += "The largest block has shrunk for " + counted(shrunk, "kernel", "kernels") + ".\n";
  if (unpaired != 0)
    text += "Could not tell for " + counted(unpaired, "kernel", "kernels") +
            " with no partner in the other file.\n";
  return shrunk + unpaired == 0 ? text + "No kernel's largest block has shrunk.\n" : text;
}

}  // namespace reedcc::compare
