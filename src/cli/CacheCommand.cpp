#include <iostream>

#include "cache/Explanation.h"
#include "cache/Store.h"
#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// The command may be a compiler's arguments, with or without its name, or a whole build.
Words commandToExplain(Words command) {
  if (!command.empty() && command[0] == "--") command.erase(command.begin());
  if (command.empty())
    throw Error{
        .cause = "there is no command to explain",
        .fix = "write one, as in `reedcc cache explain -c a.cu` or `reedcc cache explain make`",
        .exitCode = 2};
  if (command[0] == "nvcc" || command[0] == "reedcc")
    command[0] = os::executablePath();
  else if (const std::string program = os::findProgram(command[0]);
           program.empty() || command[0].ends_with(".cu"))
    command.insert(command.begin(), os::executablePath());
  else
    command[0] = program;
  return command;
}

int explain(const Words& arguments) {
  const Words command = commandToExplain(arguments);
  const os::TemporaryFolder scratch;
  const std::string file = scratch.path() + "/explanations";
  os::setEnvironment(explanationVariable, file);
  const int exitCode = os::runAttached(command);
  std::cout << os::readFile(file).value_or("The command gave reedcc no CUDA file to compile.\n");
  return exitCode;
}

}  // namespace

int cacheCommand(const Words& arguments) {
  if (!arguments.empty() && arguments[0] == "explain" && arguments != Words{"explain", "--help"})
    return explain({arguments.begin() + 1, arguments.end()});
  std::string action;
  SubcommandParser parser(
      "cache",
      "Show the size of the header cache, or empty it. `explain COMMAND...` runs "
      "a compile or a build, and says what was reused, what was not, and why.");
  parser.required("action", action, "What to do", {"stats", "clear", "explain"});
  if (!parser.parse(arguments)) return 0;
  if (os::cacheFolder().empty())
    throw Error{.cause = "there is no cache, since this user has no home folder",
                .fix = "set REEDCC_CACHE_DIR"};
  if (action == "clear") store::clear();
  const store::Usage usage = store::usage();
  constexpr uint64_t mebibyte = 1 << 20;
  std::cout << "folder: " << os::cacheFolder() << "\nprecompiled headers: " << usage.headers
            << "\ncubins: " << usage.cubins << "\nsize: " << (usage.bytes + mebibyte - 1) / mebibyte
            << " MiB of " << store::capacity() / mebibyte << " MiB\n";
  return 0;
}

}  // namespace reedcc
