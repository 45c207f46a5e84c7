#include "layout/PassCheck.h"

#include <algorithm>

#include "layout/Report.h"
#include "os/Files.h"
#include "support/Error.h"

namespace reedcc::abi {
namespace {

// The header cache changes the order in which a pass meets declarations.
std::vector<Finding> differencesInSourceOrder(const Comparison& comparison) {
  std::vector<Finding> found = comparison.findings;
  std::erase_if(found, [](const Finding& finding) { return !finding.isMismatch(); });
  std::ranges::sort(found, {}, [](const Finding& finding) {
    const Subject& subject = *finding.subject;
    return std::tie(subject.place.file, subject.place.line, subject.name, subject.position);
  });
  return found;
}

}  // namespace

std::string compareLayouts(const step::CompareLayouts& step) {
  std::set<std::optional<std::string>> compared{os::readFile(step.host).value_or("")};
  std::string report;
  for (const std::string& file : step.devices) {
    // Equal files, which are the rule, need not be parsed.
    if (!compared.insert(os::readFile(file)).second) continue;
    const std::string architecture = fs::path(file).stem().extension().string().substr(1);
    const Survey host = readSurvey(step.host, "host");
    const Survey device =
        readSurvey(file, step.devices.size() > 1 ? "device " + architecture : "device");
    const Comparison comparison(host, device);
    DifferencePrinter printer(comparison);
    bool failed = false;
    for (const Finding& finding : differencesInSourceOrder(comparison)) {
      // A program may leave what a pointer refers to wholly to one side, so that is only a warning.
      const bool isError = step.mismatchIsError && finding.verdict == Verdict::Differs;
      if (isError || step.warn) report += printer.print(finding, isError ? "error" : "warning");
      failed |= isError;
    }
    if (failed) {
      throw Error{.cause = "the device would misread what the host gives it\n" + trim(report),
                  .fix = "make the layouts equal, or build anyway with --layout-mismatch=warning"};
    }
  }
  os::writeFile(step.stamp, "");
  return report;
}

}  // namespace reedcc::abi
