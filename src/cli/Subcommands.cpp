#include <iostream>

#include "cli/Commands.h"
#include "options/OptionHelp.h"
#include "run/Steps.h"

namespace reedcc {
namespace {

int optionsCommand(const Words&) {
  std::cout << optionsAsMarkdown();
  return 0;
}

int stepCommand(const Words& arguments) {
  std::cerr << runStep(parseStep(arguments));
  return 0;
}

struct Subcommand {
  std::string_view name;
  std::string_view summary;
  int (*run)(const Words& arguments);
};

constexpr Subcommand subcommands[] = {
    {"cache", "Show the size of the header cache, empty it, or explain what it did.", cacheCommand},
    {"compare", "Compare the results and speed of two builds of a program.", compareCommand},
    {"doctor", "Check that this machine can build and run CUDA programs.", doctorCommand},
    {"embed", "Turn PTX or a fatbin into a C source.", embedCommand},
    {"env", "Run a command with reedcc's clang++ and nvcc first on PATH.", envCommand},
    {"abi", "Check that host, device and other compilers agree on your types.", abiCommand},
    {"export", "Write a build as a Makefile, or for Dev-C++, VS Code or clangd.", exportCommand},
    {"new", "Write a small project that builds and runs as it stands.", newCommand},
    {"options", "Print the option reference as Markdown.", optionsCommand},
    {"recipe", "Do one step of an exported Makefile without a shell.", recipeCommand},
    {"step", "Do one internal step of a build, as --dryrun prints it.", stepCommand},
    {"toolkit", "Install, list or remove CUDA toolkits in your own folder.", toolkitCommand},
    {"worker", "Do one job of another machine's build, under distccd.", workerCommand},
};

}  // namespace

std::string describeSubcommands() {
  std::string text = "\nSubcommands:\n";
  for (const auto& [name, summary, run] : subcommands)
    text +=
        "  " + std::string(name) + std::string(10 - name.size(), ' ') + std::string(summary) + "\n";
  return text;
}

std::optional<int> runSubcommand(const Words& words) {
  for (const Subcommand& subcommand : subcommands)
    if (!words.empty() && words[0] == subcommand.name)
      return subcommand.run({words.begin() + 1, words.end()});
  return std::nullopt;
}

}  // namespace reedcc
