#include <iostream>

#include "cli/Commands.h"
#include "discover/ToolkitView.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace {

// As with nvcc, a program in a toolkit's bin/ belongs to that toolkit.
void adoptToolkitOf(const reedcc::fs::path& program) {
  using namespace reedcc;
  const std::string view = program.parent_path().parent_path().generic_string();
  if (!view.empty() && !toolkitBehindView(view).empty()) os::setEnvironment("CUDA_PATH", view);
}

// The name that the program was called by says whose flags it is given.
int dispatch(const reedcc::Words& commandLine) {
  using namespace reedcc;
  const Words arguments(commandLine.begin() + 1, commandLine.end());
  adoptToolkitOf(commandLine.front());
  if (lowercase(fs::path(commandLine.front()).filename().string()).starts_with("clang"))
    return compileAsClang(arguments);
  if (const auto exitCode = runSubcommand(arguments)) return *exitCode;
  return compileAsNvcc(arguments);
}

}  // namespace

int main(int count, char** values) {
  reedcc::Error failure;
  try {
    reedcc::os::prepareProcess();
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
