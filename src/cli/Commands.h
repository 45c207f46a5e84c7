// Each takes the words after its name, and returns the exit code.
#pragma once

#include "support/Text.h"

namespace reedcc {

// Under the names reedcc and nvcc, and under the name clang++.
int compileAsNvcc(const Words& arguments);
int compileAsClang(const Words& arguments);

int embedCommand(const Words& arguments);
int envCommand(const Words& arguments);
int toolkitCommand(const Words& arguments);
int cacheCommand(const Words& arguments);
int abiCommand(const Words& arguments);
int compareCommand(const Words& arguments);
int newCommand(const Words& arguments);
int exportCommand(const Words& arguments);
int recipeCommand(const Words& arguments);
int doctorCommand(const Words& arguments);
int workerCommand(const Words& arguments);

// The list of subcommands for --help.
std::string describeSubcommands();
// Empty if `words` does not start with the name of a subcommand.
std::optional<int> runSubcommand(const Words& words);

}  // namespace reedcc
