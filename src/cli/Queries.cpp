#include "cli/Queries.h"

#include "cli/Commands.h"
#include "discover/FindToolkit.h"
#include "options/OptionHelp.h"
#include "options/PassList.h"
#include "plan/Architectures.h"
#include "support/Error.h"

namespace reedcc {
namespace {

std::string version(const Request& request) {
  // CMake chooses its rules for nvcc by the words of the second line.
  const std::string own =
      "reedcc " REEDCC_VERSION
      ": CUDA without nvcc, on clang 22\n"
      "Not NVIDIA's; it stands in for \"nvcc: NVIDIA (R) Cuda compiler driver\"\n";
  try {
    const Toolkit toolkit = findToolkit(request.cudaPath);
    // Build scripts read the toolkit's version from a line of this form.
    return own + "Cuda compilation tools, release " + toolkit.version() + ", V" +
           toolkit.version() + "." + std::to_string(toolkit.build) + "\n";
  } catch (const Error& error) {
    return own + describe(error);
  }
}

}  // namespace

std::string answerQuery(const Request& request) {
  if (request.query == Query::Version) return version(request);
  if (request.query == Query::Passes) return describePasses();
  if (request.query == Query::Help)
    return "Usage: reedcc [options] <file>...\n       reedcc <subcommand> [--help]\n" +
           describeSubcommands() + optionsAsText();
  std::string text;
  for (const std::string& name : plainArchitectures(findToolkit(request.cudaPath)))
    text += request.query == Query::GpuCodes ? "sm_" + name + "\n"
            : request.query == Query::GpuArchitectures
                ? "compute_" + name + "\n"
                : "arch=compute_" + name + ",code=sm_" + name + "\n";
  return text;
}

}  // namespace reedcc
