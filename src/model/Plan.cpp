#include "model/Plan.h"

#include <algorithm>

namespace reedcc {

Words ClangPass::command() const {
  Words words = sharedFlags;
  for (const std::string& header : preincludes) append(words, {"-include", header});
  append(words, fileFlags);
  append(words, {"-x", "cuda", source});
  return words;
}

bool ptxasReadsOtherFiles(const Job& job) {
  return std::ranges::any_of(job.command, [](const std::string& flag) {
    return startsWithAny(flag, {"-optf", "--options-file", "--apply-controls"});
  });
}

bool runsNvidiaTool(Stage stage) {
  return stage == Stage::Ptxas || stage == Stage::Fatbinary || stage == Stage::Nvlink;
}

std::string_view nameOf(Stage stage) {
  switch (stage) {
    case Stage::DevicePass:
      return "clang (device)";
    case Stage::HostPass:
      return "clang (host)";
    case Stage::HostCompiler:
      return "host compiler";
    case Stage::Ptxas:
      return "ptxas";
    case Stage::Fatbinary:
      return "fatbinary";
    case Stage::Nvlink:
      return "nvlink";
    case Stage::Link:
      return "linker";
    case Stage::Archive:
      return "archiver";
    case Stage::BuiltIn:
      return "reedcc";
  }
  return {};
}

std::string print(const Job& job) { return "#$ " + shellJoin(job.command) + "\n"; }

std::string print(const Plan& plan) {
  std::string text;
  for (const Job& job : plan.jobs) text += print(job);
  for (const auto& [staged, destination] : plan.products)
    text +=
        "#$ " +
        shellJoin(destination == "-" ? Words{"cat", staged} : Words{"mv", staged, destination}) +
        "\n";
  if (!plan.programToRun.empty()) text += "#$ " + shellJoin(plan.programToRun) + "\n";
  return text;
}

}  // namespace reedcc
