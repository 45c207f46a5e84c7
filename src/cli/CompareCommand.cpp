#include <algorithm>
#include <iostream>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "compare/Reports.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"

namespace reedcc {
namespace {

struct CompareOptions {
  std::array<std::string, 2> builds;
  Words programArguments, kernels;
  std::string tolerance, launches, cudaPath, timeout, runs = "3", disk = "4096";
  bool resources = false, json = false, speedOnly = false, zeroFill = false;
};

// False if --help was printed.
bool parseCompareOptions(const Words& words, CompareOptions& options) {
  SubcommandParser parser(
      "compare",
      "Runs two builds of a program, and compares what each launch writes and how long it takes.\n"
      "Words after -- go to both. Exits with 0 if they agree, 1 if they differ, and 2 if it could "
      "not tell.");
  parser.required("reference", options.builds[compare::Reference], "A program, or a shell command");
  parser.required("candidate", options.builds[compare::Candidate], "The same for the other build");
  parser.flag("--resources", options.resources,
              "Run nothing: compare the registers, stack and shared memory in two files");
  parser.optional("--tolerance", options.tolerance,
                  "The error to accept in floats: 4ulp, 1e-6 (relative) or 1e-9abs, or a list");
  parser.list("--kernel", options.kernels, "Only kernels whose names hold this text");
  parser.optional("--launches", options.launches,
                  "Only the first N, or FIRST-LAST; the program is ended after them");
  parser.optional("--runs", options.runs, "Timed runs of each build (3); with 0, nothing is timed");
  parser.flag("--speed-only", options.speedOnly, "Leave out the results");
  parser.flag("--zero-fill", options.zeroFill,
              "For a program that relies on new memory being zero");
  parser.optional("--timeout", options.timeout, "Seconds without a launch that count as a hang");
  parser.optional("--disk", options.disk, "The most megabytes to keep in TMPDIR (4096)");
  parser.optional("--cuda-path", options.cudaPath, "The toolkit whose CUPTI is used");
  parser.flag("--json", options.json, "Print the report as JSON");
  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) options.programArguments.assign(separator + 1, words.end());
  return parser.parse({words.begin(), separator});
}

uint64_t countFor(const std::string& option, const std::string& text, long long least,
                  long long most = INT32_MAX) {
  const auto number = parseNumber(text);
  if (!number || *number < least || *number > most)
    throw Error{.cause = option + " cannot take '" + text + "'",
                .fix = "give a whole number from " + std::to_string(least) + " on"};
  return uint64_t(*number);
}

Words commandFor(const std::string& build, const Words& arguments) {
  Words command;
  if (os::isExecutable(build))
    command = {contains(build, "/") ? build : "./" + build};
  else if (!os::findProgram(build).empty())
    command = {build};
  else if (contains(build, " ") && !os::exists(build))
    command = {"sh", "-c", build + (arguments.empty() ? "" : " \"$@\""), "sh"};
  else
    throw Error{
        .cause = build + (os::exists(build) ? " cannot be run" : " does not exist"),
        .fix = "name a program, or quote a command; for libraries and objects, add --resources"};
  append(command, arguments);
  return command;
}

compare::ComparisonRequest requestFrom(const CompareOptions& options) {
  compare::ComparisonRequest request = {
      .commands = {commandFor(options.builds[0], options.programArguments),
                   commandFor(options.builds[1], options.programArguments)},
      .cudaPath = options.cudaPath,
      .tolerance = compare::parseTolerance(options.tolerance),
      .kernels = options.kernels,
      .checksResults = !options.speedOnly,
      .fillsWithZeros = options.zeroFill,
      .timedRuns = unsigned(countFor("--runs", options.runs, options.speedOnly ? 1 : 0)),
      .diskBytes = countFor("--disk", options.disk, 1) << 20};
  if (!options.timeout.empty())
    request.timeoutSeconds = unsigned(countFor("--timeout", options.timeout, 1));
  if (const std::string& range = options.launches; !range.empty()) {
    const size_t dash = range.find('-');
    if (dash != range.npos)
      request.firstLaunch = countFor("--launches", range.substr(0, dash), 1, INT64_MAX);
    request.lastLaunch =
        countFor("--launches", range.substr(dash + 1), int64_t(request.firstLaunch), INT64_MAX);
  }
  return request;
}

int runComparison(const CompareOptions& options) {
  if (options.resources) {
    if (!options.programArguments.empty() || !options.tolerance.empty() ||
        !options.launches.empty() || options.speedOnly)
      throw Error{.cause = "--resources runs nothing, and some arguments are about runs",
                  .fix = "leave them out, or leave out --resources"};
    const auto kernels = compare::compareResources(options.builds, options.kernels);
    std::cout << (options.json ? compare::asJson(kernels) : compare::asText(kernels));
    return int(compare::verdictOn(kernels));
  }
  const compare::ComparisonRequest request = requestFrom(options);
  os::deferInterrupts();
  const compare::Comparison comparison = compare::comparePrograms(request);
  os::endIfInterrupted();
  std::cout << (options.json ? compare::asJson(comparison) : compare::asText(comparison));
  if (options.speedOnly && comparison.speed->doubts.empty()) return 0;
  return int(comparison.verdict());
}

}  // namespace

int compareCommand(const Words& words) {
  CompareOptions options;
  Error failure;
  try {
    const int exitCode = parseCompareOptions(words, options) ? runComparison(options) : 0;
    os::flushStandardOutput();
    return exitCode;
  } catch (const Error& error) {
    failure = error;
  } catch (const std::exception& error) {
    failure.cause = error.what();
  }
  os::endIfInterrupted();
  if (options.json) std::cout << compare::asJson(failure);
  std::cerr << describe(failure);
  return int(compare::Verdict::CouldNotTell);
}

}  // namespace reedcc
