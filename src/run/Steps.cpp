#include "run/Steps.h"

#include <set>

#include "abi/PassCheck.h"
#include "os/Files.h"
#include "run/DeviceCodeAsElf.h"
#include "run/EmbedFatbin.h"
#include "run/PlaceDlls.h"
#include "run/SealPreprocessed.h"
#include "run/StepInput.h"
#include "support/Error.h"
#include "support/MakeRule.h"

namespace reedcc {
namespace {

std::string concatenate(const std::string& output, const Words& inputs) {
  std::string text;
  for (const std::string& input : inputs) text += contentsOf(input);
  os::writeFile(output, text);
  return {};
}

std::string copyIfPresent(const std::string& output, const Words& inputs) {
  return os::isFile(inputs[0]) ? concatenate(output, inputs) : "";
}

std::string embed(const std::string& output, const Words& inputs) {
  os::writeFile(output, embedFatbin(contentsOf(inputs[0]), contentsOf(inputs[1])));
  return {};
}

// Arguments: the PTX version, the target, the file.
std::string relabelPtx(const std::string& output, const Words& arguments) {
  std::string ptx = contentsOf(arguments[2]);
  for (const auto& [directive, value] :
       {std::pair{"\n.version ", arguments[0]}, std::pair{"\n.target ", arguments[1]}}) {
    const size_t found = ptx.find(directive);
    if (found == std::string::npos) throw Error{.cause = arguments[2] + " is not PTX"};
    const size_t start = found + std::string_view(directive).size();
    ptx.replace(start, ptx.find_first_of(",\r\n", start) - start, value);
  }
  os::writeFile(output, ptx);
  return {};
}

// Arguments: --file=PATH or --target=TEXT, --phony or --no-phony, each pass's dependency file.
std::string mergeDependencies(const std::string& output, const Words& arguments) {
  std::string source;
  std::set<std::string> headers;  // Sorted, since the header cache changes their order.
  for (size_t index = 2; index < arguments.size(); ++index) {
    for (const std::string& file : parsePrerequisites(contentsOf(arguments[index]))) {
      if (source.empty()) source = file;
      if (file != source) headers.insert(file);
    }
  }
  Words files{source};
  files.insert(files.end(), headers.begin(), headers.end());
  const std::string target = arguments[0].substr(arguments[0].find('=') + 1);
  os::writeFile(output,
                formatRule(arguments[0].starts_with("--file=") ? escapeForMake(target) : target,
                           files, arguments[1] == "--phony"));
  return {};
}

struct Step {
  std::string_view name;
  size_t leastArguments;
  std::string (*run)(const std::string& output, const Words& arguments);
};

constexpr Step steps[] = {
    {"compare-layouts", 4, abi::compareLayouts},
    {"concatenate", 0, concatenate},
    {"copy-if-present", 1, copyIfPresent},
    {"embed-fatbin", 2, embed},
    {"merge-dependencies", 3, mergeDependencies},
    {"relabel-ptx", 3, relabelPtx},
    {"seal-preprocessed", 1, sealPreprocessed},
    {"device-code-as-elf", 1, writeDeviceCodeAsElf},
    {"library-for-nvlink", 1, writeLibraryForNvlink},
    {"place-dlls", 1, placeDlls},
};

}  // namespace

std::string runStep(const Words& arguments) {
  for (const Step& step : steps)
    if (arguments.size() >= 2 + step.leastArguments && arguments[0] == step.name)
      return step.run(arguments[1], {arguments.begin() + 2, arguments.end()});
  throw Error{.cause = "no such step: " + shellJoin(arguments),
              .fix = "steps are internal; copy one from the output of --dryrun"};
}

}  // namespace reedcc
