#include <iostream>

#include "cli/Commands.h"
#include "cli/SubcommandParser.h"
#include "doctor/Doctor.h"
#include "os/Process.h"

namespace reedcc {

int doctorCommand(const Words& arguments) {
  bool json = false;
  Words flags;
  SubcommandParser parser(
      "doctor",
      "Checks that this machine can build CUDA programs, and run them.\n"
      "It takes a build's flags, such as -arch, -ccbin, --cuda-path, --target.");
  parser.flag("--json", json, "Print the report as JSON");
  parser.rest(flags);
  if (!parser.parse(arguments)) return 0;
  os::deferInterrupts();
  const DoctorReport report = examineSetUp(flags);
  os::endIfInterrupted();
  std::cout << (json ? asJson(report) : asText(report));
  return report.healthy() ? 0 : 1;
}

}  // namespace reedcc
