#include "plan/Architectures.h"

#include <algorithm>
#include <map>

#include "model/Advice.h"
#include "support/Error.h"

namespace reedcc {
namespace {

bool isPlain(const std::string& name) { return !name.ends_with('a') && !name.ends_with('f'); }

class Resolver {
 public:
  Resolver(const Request& request, const Toolchain& tools, Words& notes)
      : request_(request), tools_(tools), notes_(notes) {}

  std::vector<DeviceTarget> resolve() {
    for (const CodeRequest& code : request_.generatedCodes) addCodes(code);
    const CodeRequest& main = request_.mainCode;
    if (!main.codes.empty())
      addCodes({main.architecture.empty() ? defaultName() : main.architecture, main.codes});
    else if (!main.architecture.empty())
      addShorthand(main.architecture);
    if (targets_.empty()) addShorthand(defaultName());
    std::vector<DeviceTarget> ordered;
    for (const auto& [key, target] : targets_) ordered.push_back(target);
    return ordered;
  }

 private:
  std::string defaultName() const { return tools_.toolkit.major >= 13 ? "sm_75" : "sm_52"; }

  // "90a" for sm_90a, compute_90a and lto_90a.
  std::string checked(const std::string& typed) const {
    const Toolkit& toolkit = tools_.toolkit;
    const std::string name = typed.substr(typed.find('_') + 1);
    if (startsWithAny(typed, {"sm_", "compute_", "lto_"}) && contains(toolkit.architectures, name))
      return name;
    if (const auto number = parseNumber(name).value_or(0);
        toolkit.major >= 13 && number >= 50 && number < 75)
      throw Error{
          .cause = typed + " is older than any GPU that CUDA " + toolkit.version() + " builds for",
          .fix = getCuda12};
    throw Error{
        .cause = "the architecture " + typed + " is unknown to CUDA " + toolkit.version(),
        .fix =
            "choose one of sm_" + join(toolkit.architectures, ", sm_") +
            ", or use a toolkit that has it; `reedcc toolkit install --help` lists the newer ones"};
  }

  DeviceTarget& target(const std::string& name) {
    return targets_.try_emplace({numberOf(name), name}, DeviceTarget{name}).first->second;
  }

  void addMachineCode(const std::string& virtualName, std::string realName) {
    if (virtualName.ends_with('f') && isPlain(realName)) realName += 'f';
    if (virtualName.ends_with('a') && realName + 'a' == virtualName) realName = virtualName;
    if (numberOf(realName) < numberOf(virtualName) ||
        (virtualName.ends_with('a') && realName != virtualName))
      throw Error{.cause = "code for compute_" + virtualName + " cannot become sm_" + realName,
                  .fix = "use arch=compute_" + realName + " with code=sm_" + realName};
    Words& names = target(virtualName).realNames;
    if (!contains(names, realName)) names.push_back(realName);
  }

  void addCodes(const CodeRequest& request) {
    const std::string virtualName = checked(request.architecture);
    for (const std::string& code : request.codes) {
      const std::string name = checked(code);
      if (code.starts_with("lto_") && request_.phase == Phase::Fatbin)
        throw Error{.cause = code + " asks for LTO IR, which is NVIDIA's closed format",
                    .fix = "embed compute_" + name + " with -rdc=true; nvJitLink takes PTX too"};
      if (!code.starts_with("compute_"))
        addMachineCode(virtualName, name);
      else if (name == virtualName)
        target(name).embedsPtx = true;
      else
        throw Error{.cause = "PTX for " + code + " cannot come from compute_" + virtualName,
                    .fix = "add -gencode arch=" + code + ",code=" + code};
    }
  }

  void addEvery(bool majorOnly) {
    const Words names = plainArchitectures(tools_.toolkit);
    std::string newestMajor = names.front();
    for (const std::string& name : names) {
      const bool major = numberOf(name) % 10 == 0;
      if (major) newestMajor = name;
      if (major || !majorOnly || name == names.front()) addMachineCode(name, name);
    }
    target(newestMajor).embedsPtx = true;
  }

  void addShorthand(const std::string& typed) {
    if (typed == "all" || typed == "all-major") return addEvery(typed != "all");
    if (typed == "native") {
      if (tools_.gpus.empty())
        notes_.push_back("-arch=native found no GPU, so this builds for " + defaultName());
      for (const int gpu : tools_.gpus)
        addMachineCode(checked("sm_" + std::to_string(gpu)), std::to_string(gpu));
      return;
    }
    const std::string name = checked(typed);
    target(name).embedsPtx = true;
    if (typed.starts_with("compute_")) return;
    addMachineCode(name, name);
    // PTX with an a or f runs on no later GPU, so plain PTX goes with it, as with nvcc.
    if (request_.phase <= Phase::Fatbin) target(std::to_string(numberOf(name))).embedsPtx = true;
  }

  const Request& request_;
  const Toolchain& tools_;
  Words& notes_;
  std::map<std::pair<int, std::string>, DeviceTarget> targets_;
};

}  // namespace

std::vector<DeviceTarget> resolveTargets(const Request& request, const Toolchain& tools,
                                         Words& notes) {
  return Resolver(request, tools, notes).resolve();
}

std::string clangArchitecture(const std::string& architecture) {
  constexpr int known[] = {50, 52, 53, 60, 61,  62,  70,  72,  75,  80, 86,
                           87, 88, 89, 90, 100, 101, 103, 110, 120, 121};
  int nearest = known[0];
  for (const int number : known)
    if (number <= numberOf(architecture)) nearest = number;
  return std::to_string(nearest) + (architecture.ends_with('a') ? "a" : "");
}

int numberOf(const std::string& architecture) { return std::stoi(architecture); }

Words plainArchitectures(const Toolkit& toolkit) {
  Words names;
  std::ranges::copy_if(toolkit.architectures, std::back_inserter(names), isPlain);
  return names;
}

}  // namespace reedcc
