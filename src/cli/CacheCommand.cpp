#include <iostream>

#include "cache/Store.h"
#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "os/Environment.h"
#include "support/Error.h"

namespace reedcc {

int cacheCommand(const Words& arguments) {
  std::string action;
  SubcommandParser parser("cache", "Show the size of the header cache, or empty it.");
  parser.required("action", action, "What to do", {"stats", "clear"});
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
