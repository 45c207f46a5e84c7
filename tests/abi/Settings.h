// What a run of the suite compares. docs/abi.md lists the environment variables.
#pragma once

#include <map>

#include "support/Text.h"

namespace reedcc::suite {

struct Settings {
  std::string reedcc;
  std::string nvcc;    // Empty if there is none.
  std::string target;  // Empty for this machine.
  std::string sources;
  Words flags;  // For both compilers.
  int typeCount = 0;
  int firstSeed = 0;
  bool record = false;
};

const Settings& settings();

// Throws with the command's output if it fails.
void runOrThrow(const Words& command);

// nvcc's facts, kept for machines without it. Recording replaces the file by `live`.
using Recording = std::map<std::string, std::string>;
Recording recorded(const std::string& name);
void recordIfAsked(const std::string& name, const Recording& live);

}  // namespace reedcc::suite
