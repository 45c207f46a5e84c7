#include "remote/Agreement.h"

#include "discover/Discover.h"
#include "discover/Probe.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plugin/Interface.h"
#include "support/Hash.h"
#include "support/MakeRule.h"

namespace reedcc {

std::string identityOfTool(const std::string& program, bool isClang) {
  const std::string version = probe({program, "--version"});
  if (!isClang) return hashWords({version});
  // Its other lines say where it is installed.
  Words facts{version.substr(0, version.find('\n'))};
  for (const char* library : {plugin::frontEndLibrary, plugin::passLibrary})
    facts.push_back(std::to_string(
        hashFile(installPrefix() + "/" + library + os::sharedLibrarySuffix).value_or(0)));
  return hashWords(facts);
}

Words scanHeaders(Words command, const std::string& scratch) {
  const std::string list = scratch + "/headers.d";
  for (std::string& word : command)
    if (word == "-S" || word == "-emit-obj") word = "-Eonly";
  append(command, {"-dependency-file", list, "-MT", "scan", "-sys-header-deps", "-w"});
  if (!os::runCaptured(command).succeeded()) return {};
  return parsePrerequisites(os::readFile(list).value_or(""));
}

}  // namespace reedcc
