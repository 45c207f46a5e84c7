// Child processes. No shell is involved, so every word arrives as it is. One for each system.
#pragma once

#include <functional>

#include "support/Text.h"

namespace reedcc::os {

struct ProcessResult {
  int exitCode = 0;
  bool crashed = false;  // Ended by a signal or an exception.
  std::string output;
  std::string errors;
  bool succeeded() const { return exitCode == 0; }
};

// Runs a command, in `folder` if one is given, and collects what it prints. May be called from
// several threads. Throws Error if the program can't be started.
ProcessResult runCaptured(const Words& command, const std::string& folder = {});
// As runCaptured, for NVIDIA's tools. On Windows they read names in a code page and only up to 260
// characters, so they get stand-ins for the files that they could not open.
ProcessResult runOnPlainNames(const Words& command, const Words& inputs, const Words& outputs);
// As runCaptured, with no input, and keeping only the end of what it prints. `mayGoOn` is asked
// several times a second, and where it says no the command is killed. Not on Windows.
ProcessResult runSupervised(const Words& command, const std::function<bool()>& mayGoOn);
// Runs a command on this process's own input and output, and returns its exit code.
int runAttached(const Words& command);
// Ends this process with the command's own ending. Throws Error if it can't be started.
[[noreturn]] void becomeProcess(const Words& command);

// From here on, Ctrl-C and the like end the captured children and set `interrupted`, so that the
// caller can clean up and then call `endIfInterrupted`.
void deferInterrupts();
bool interrupted();
void endIfInterrupted();

}  // namespace reedcc::os
