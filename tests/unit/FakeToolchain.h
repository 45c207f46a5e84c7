// Plans are made from values alone, so these tests start no compiler.
#pragma once

#include "options/NvccArguments.h"
#include "options/Splitting.h"
#include "plan/Planner.h"
#include "support/Error.h"

namespace reedcc::testing {

inline Toolchain fakeToolchain() {
  return {.self = "reedcc",
          .plugin = "plugin.so",
          .passes = "passes.so",
          .overlay = "overlay",
          .clang = "clang++",
          .lld = "ld.lld",
          .archiver = "ar",
          .host = {.path = "clang++"},
          .toolkit = {.root = "cuda",
                      .major = 13,
                      .includeFolders = {"cuda/include"},
                      .libraryFolders = {"cuda/lib"},
                      .ptxas = "ptxas",
                      .fatbinary = "fatbinary",
                      .nvlink = "nvlink",
                      .libdevice = "libdevice.bc",
                      .architectures = {"75", "80", "86", "90", "90a", "100", "100f", "103"}}};
}

inline Request parse(const std::string& line) { return parseNvccArguments(splitWords(line, "")); }

inline Plan planOf(const std::string& line, const Toolchain& tools = fakeToolchain()) {
  return planBuild(parse(line), tools, {"/home", "tmp", "tmp"});
}

// The commands of one stage, a line each.
inline std::string printed(const Plan& plan, Stage stage) {
  Words lines;
  for (const Job& job : plan.jobs)
    if (job.stage == stage) lines.push_back(join(job.command, " "));
  return join(lines, "\n");
}

// The message with which `action` is refused; empty if it is not.
template <class Action>
std::string refusalOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return describe(error);
  }
  return {};
}

}  // namespace reedcc::testing
