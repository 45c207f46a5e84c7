#include <nlohmann/json.hpp>

#include "compare/KernelNames.h"
#include "compare/Reports.h"

namespace reedcc::compare {
namespace {

using Json = nlohmann::ordered_json;

// Raised when a field goes or changes its meaning, and not for a new one.
constexpr int reportFormat = 1;

std::string reportOf(Verdict verdict, const Json& fields) {
  constexpr std::array names = {"agrees", "differs", "could-not-tell"};
  Json report = {{"format", reportFormat}, {"verdict", names.at(size_t(verdict))}};
  report.update(fields);
  // A program may print any bytes.
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class Value, class Convert = std::identity>
Json orNull(const std::optional<Value>& value, Convert convert = {}) {
  return value ? Json(convert(*value)) : Json();
}

Json kernelEntry(const std::string& symbol, const Json& fields) {
  Json entry = {{"name", symbol.empty() ? "(graphs)" : shortName(symbol)}, {"symbol", symbol}};
  entry.update(fields);
  return entry;
}

Json elementJson(const ElementDifference& element) {
  const auto& [region, variable, place, values, typeIsGuessed, isUnwritten] = element;
  const auto value = [&](Side side, uint64_t bits) -> Json {
    return {
        {"value", printValue(*values.type, bits)}, {"bits", bits}, {"written", !isUnwritten[side]}};
  };
  return {{"memory", nameOf(region.memory)},
          {"allocation", variable.empty() ? Json(region.number) : Json()},
          {"variable", variable.empty() ? Json() : Json(shortName(variable))},
          {"size", region.size},
          {"offset", place.offset},
          {"type", values.type->name},
          {"typeIsGuessed", typeIsGuessed},
          {"reference", value(Reference, values.reference)},
          {"candidate", value(Candidate, values.candidate)},
          {"ulps", orNull(values.ulps())}};
}

Json findingsJson(const Findings& findings) {
  return {{"first", orNull(findings.first, elementJson)},
          {"elements", findings.differingElements},
          {"mostUlps", findings.mostUlps},
          {"mostRelativeError", findings.mostRelativeError},
          {"isComplete", !findings.lacksContents}};
}

Json resultsJson(const Results& results) {
  constexpr std::array outcomes = {"changes-nothing", "agrees", "within-tolerance",
                                   "not-checked",     "varies", "differs-with-inputs",
                                   "differs"};
  Json kernels = Json::array();
  for (const KernelResult& kernel : results.kernels) {
    const bool hasValues =
        kernel.outcome == Outcome::WithinTolerance || kernel.outcome >= Outcome::DiffersWithInputs;
    kernels.push_back(kernelEntry(
        kernel.symbol, {{"launches", kernel.launches},
                        {"outcome", outcomes.at(size_t(kernel.outcome))},
                        {"launchesWithOutcome", kernel.launchesWithOutcome},
                        {"launch", kernel.launch},
                        {"reason", kernel.reason},
                        {"difference", hasValues ? findingsJson(kernel.findings) : Json()}}));
  }
  const auto inputJson = [](const InputDifference& input) -> Json {
    return {{"launch", input.launch}, {"difference", findingsJson(input.findings)}};
  };
  const auto divergenceJson = [](const Divergence& divergence) -> Json {
    return {{"launch", divergence.launch},
            {"description", divergence.description},
            {"isSteady", divergence.isSteady},
            {"output", divergence.output}};
  };
  return {
      {"runs", {{"reference", results.runs[Reference]}, {"candidate", results.runs[Candidate]}}},
      {"kernels", kernels},
      {"inputDifference", orNull(results.inputDifference, inputJson)},
      {"divergence", orNull(results.divergence, divergenceJson)},
      {"doubts", results.doubts}};
}

Json speedJson(const Speed& speed) {
  const auto timingJson = [](const record::Timing& timing) -> Json {
    return {{"launches", timing.launches},
            {"nanoseconds", timing.nanoseconds},
            {"registers", timing.registers},
            {"stackBytes", timing.resourcesKnown ? Json(timing.stackBytes) : Json()},
            {"spills", timing.resourcesKnown ? Json(timing.spills) : Json()}};
  };
  const auto ratioJson = [](const KernelSpeed::Ratio& ratio) -> Json {
    return {{"median", ratio.median}, {"lowest", ratio.lowest}, {"highest", ratio.highest}};
  };
  Json kernels = Json::array();
  for (const auto& [symbol, builds, ratio] : speed.kernels)
    kernels.push_back(kernelEntry(symbol, {{"reference", orNull(builds[Reference], timingJson)},
                                           {"candidate", orNull(builds[Candidate], timingJson)},
                                           {"ratio", orNull(ratio, ratioJson)}}));
  return {{"runs", speed.runs}, {"kernels", kernels}, {"doubts", speed.doubts}};
}

Json resourcesJson(const FunctionResources& kernel) {
  return {{"registers", kernel.registers},
          {"stackBytes", kernel.stackBytes},
          {"spills", kernel.spills},
          {"sharedBytes", kernel.sharedBytes},
          {"largestBlock", largestBlockOf(kernel)}};
}

}  // namespace

std::string asJson(const Comparison& comparison) {
  return reportOf(comparison.verdict(), {{"results", orNull(comparison.results, resultsJson)},
                                         {"speed", orNull(comparison.speed, speedJson)}});
}

std::string asJson(const std::vector<KernelResources>& kernels) {
  Json entries = Json::array();
  for (const KernelResources& kernel : kernels)
    entries.push_back(
        kernelEntry(kernel.symbol, {{"architecture", kernel.architecture},
                                    {"reference", orNull(kernel.builds[Reference], resourcesJson)},
                                    {"candidate", orNull(kernel.builds[Candidate], resourcesJson)},
                                    {"hasShrunk", kernel.hasShrunk()}}));
  return reportOf(verdictOn(kernels), {{"resources", entries}});
}

std::string asJson(const Error& error) {
  return reportOf(Verdict::CouldNotTell, {{"error", {{"cause", error.cause}, {"fix", error.fix}}}});
}

}  // namespace reedcc::compare
