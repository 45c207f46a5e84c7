#include <iostream>

#include "cli/Commands.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace {

// The name that the program was called by says whose flags it is given.
int dispatch(const reedcc::Words& commandLine) {
  using namespace reedcc;
  const Words arguments(commandLine.begin() + 1, commandLine.end());
  if (lowercase(fs::path(commandLine.front()).filename().string()).starts_with("clang"))
    return compileAsClang(arguments);
  if (const auto exitCode = runSubcommand(arguments)) return *exitCode;
  return compileAsNvcc(arguments);
}

}  // namespace

int main(int count, char** values) {
  reedcc::Error failure;
  try {
    reedcc::os::reserveStandardStreams();
    const int exitCode = dispatch(reedcc::os::commandLine(count, values));
    reedcc::os::flushStandardOutput();
    return exitCode;
  } catch (const reedcc::Error& error) {
    failure = error;
  } catch (const std::exception& error) {
    failure.cause = error.what();
  }
  reedcc::os::endIfInterrupted();
  std::cerr << describe(failure);
  return failure.exitCode;
}
