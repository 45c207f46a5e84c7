#include <algorithm>
#include <iostream>

#include "abi/Summary.h"
#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "os/Process.h"

namespace reedcc {
namespace {

constexpr int foundMismatch = 1;
constexpr int couldNotCheck = 2;
constexpr const char* usage = "reedcc abi check FILE... [compiler flags]";

struct Arguments {
  Words flags;
  Words against;
  std::string save;
  std::string baseline;
  bool json = false;
  bool noNvcc = false;
  bool allowUnchecked = false;
};

void runCheck(const Arguments& arguments, abi::Check& check) {
  const std::vector<abi::Source> sources = abi::sourcesFrom(arguments.flags);
  if (sources.empty()) throw Error{.cause = "no file to check", .fix = usage};
  check = abi::Check({arguments.against, !arguments.noNvcc,
                      arguments.baseline.empty()
                          ? std::nullopt
                          : std::optional(abi::readBaseline(arguments.baseline))});
  for (const abi::Source& source : sources) check.add(source);
  if (!check.failures.empty() || os::interrupted()) return;
  if (std::ranges::all_of(check.outcomes, [](const abi::Outcome& outcome) {
        return outcome.subject->type == abi::none;
      })) {
    throw Error{
        .cause = "there is no type, kernel parameter or device variable to check",
        .fix = "name a file that defines or instantiates some; -isystem headers are skipped"};
  }
  if (!arguments.save.empty()) abi::writeBaseline(arguments.save, check.layouts);
}

int exitCodeOf(const abi::Check& check, bool allowUnchecked) {
  bool complete = check.failures.empty();
  for (const abi::Outcome& outcome : check.outcomes) {
    if (!outcome.mismatches.empty()) return foundMismatch;
    if (outcome.couldNotExamine && !allowUnchecked) complete = false;
  }
  return complete ? 0 : couldNotCheck;
}

}  // namespace

int abiCommand(const Words& words) {
  const bool asksForHelp = words == Words{"--help"} || words == Words{"-h"};
  if (!asksForHelp && (words.empty() || words[0] != "check")) {
    throw Error{.cause = "abi has one command, check", .fix = usage, .exitCode = couldNotCheck};
  }
  Arguments arguments;
  SubcommandParser parser(
      "abi check FILE... [compiler flags]",
      "Compares the layouts of the types, kernel parameters and device variables in the files.\n"
      "Exits with 0 if they agree, 1 for a mismatch, and 2 if it could not check.");
  parser.list("--against", arguments.against,
              "Also compare with a compiler (g++) or a target (x86_64-pc-windows-msvc)");
  parser.flag("--no-nvcc", arguments.noNvcc, "Leave out nvcc, where it is installed");
  parser.flag("--json", arguments.json, "Print the report as JSON");
  parser.optional("--save", arguments.save, "Write the layouts to this file");
  parser.optional("--baseline", arguments.baseline, "Also compare with the layouts in this file");
  parser.flag("--allow-unchecked", arguments.allowUnchecked,
              "Exit with 0 although a compiler could not be asked about some type");
  parser.rest(arguments.flags);
  if (!parser.parse(asksForHelp ? Words{"--help"} : Words(words.begin() + 1, words.end())))
    return 0;

  os::deferInterrupts();
  abi::Check check({});
  try {
    runCheck(arguments, check);
  } catch (const Error& error) {
    check.failures.push_back(error);
  } catch (const std::exception& error) {
    check.failures.push_back({.cause = error.what()});
  }
  os::endIfInterrupted();
  const int exitCode = exitCodeOf(check, arguments.allowUnchecked);
  for (const Error& failure : check.failures) std::cerr << describe(failure);
  std::cout << (arguments.json ? abi::summaryAsJson(check, exitCode) : abi::summaryAsText(check));
  return exitCode;
}

}  // namespace reedcc
