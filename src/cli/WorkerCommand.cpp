#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "os/Files.h"
#include "remote/Worker.h"

namespace reedcc {

int workerCommand(const Words& arguments) {
  std::string orderFile, resultFile;
  SubcommandParser parser("worker", "Does one job of another machine's build. distccd runs it.");
  parser.required("-c", orderFile, "The job, with its files");
  parser.required("-o", resultFile, "Where to put the result");
  if (!parser.parse(arguments)) return 0;
  const std::optional<WorkOrder> order = unpackOrder(os::readFile(orderFile).value_or(""));
  const WorkResult unread{.refusal = "cannot read the job; install the same reedcc everywhere"};
  os::writeFile(resultFile, pack(order ? carryOut(*order) : unread));
  return 0;
}

}  // namespace reedcc
