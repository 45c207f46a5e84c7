#include "discover/Probe.h"

#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "os/Record.h"
#include "support/Error.h"
#include "support/Hash.h"

namespace reedcc {

std::string probe(const Words& command, bool mayFail) {
  Words key = command;
  key.push_back(os::fingerprint(command.front()));
  const std::string memo = os::recordFolder() + "/" + hashWords(key) + ".probe";
  if (os::cacheEnabled())
    if (const auto kept = os::readRecord(memo); kept && kept->size() == 1) return kept->front();

  const os::ProcessResult result = os::runCaptured(command);
  const std::string answer = result.output + result.errors;
  if (!result.succeeded() && (!mayFail || result.crashed))
    throw Error{.cause = shellJoin(command) + " failed: " + trim(answer),
                .fix = "reinstall " + command.front()};
  if (os::cacheEnabled()) os::tryWriteRecord(memo, {answer});
  return answer;
}

}  // namespace reedcc
