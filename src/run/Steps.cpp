#include "run/Steps.h"

#include <set>

#include "layout/PassCheck.h"
#include "os/Files.h"
#include "run/CoverageNotes.h"
#include "run/DeviceCodeAsElf.h"
#include "run/DeviceLto.h"
#include "run/PlaceDlls.h"
#include "run/Placeholders.h"
#include "run/SealPreprocessed.h"
#include "run/StepInput.h"
#include "support/Error.h"
#include "support/MakeRule.h"

namespace reedcc {
namespace {

std::string perform(const step::CompareLayouts& step) { return abi::compareLayouts(step); }

std::string perform(const step::Concatenate& step) {
  std::string text;
  for (const std::string& input : step.inputs) text += contentsOf(input);
  os::writeFile(step.output, text);
  return {};
}

std::string perform(const step::CopyIfPresent& step) {
  if (os::isFile(step.input)) os::writeFile(step.output, contentsOf(step.input));
  return {};
}

std::string perform(const step::EmbedFatbin& step) {
  os::writeFile(step.output, fillPlaceholder(contentsOf(step.object), fatbinPlaceholder,
                                             contentsOf(step.fatbin)));
  return {};
}

std::string perform(const step::RelabelPtx& step) {
  std::string ptx = contentsOf(step.input);
  for (const auto& [directive, value] :
       {std::pair{"\n.version ", step.version}, std::pair{"\n.target ", step.target}}) {
    const size_t found = ptx.find(directive);
    if (found == std::string::npos) throw Error{.cause = step.input + " is not PTX"};
    const size_t start = found + std::string_view(directive).size();
    ptx.replace(start, ptx.find_first_of(",\r\n", start) - start, value);
  }
  os::writeFile(step.output, ptx);
  return {};
}

std::string perform(const step::MergeDependencies& step) {
  std::string source;
  std::set<std::string> headers;  // Sorted, since the header cache changes their order.
  for (const std::string& input : step.inputs) {
    for (const std::string& file : parsePrerequisites(contentsOf(input))) {
      if (source.empty()) source = file;
      if (file != source) headers.insert(file);
    }
  }
  Words files{source};
  files.insert(files.end(), headers.begin(), headers.end());
  os::writeFile(step.output, formatRule(step.target, files, step.phonyTargets));
  return {};
}

}  // namespace

std::string runStep(const Step& step) {
  return std::visit([](const auto& kind) { return perform(kind); }, step);
}

}  // namespace reedcc
