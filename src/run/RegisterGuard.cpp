#include "run/RegisterGuard.h"

#include <set>
#include <sstream>

#include "model/RegisterLimits.h"
#include "os/Files.h"
#include "plugin/Interface.h"
#include "run/PtxKernels.h"
#include "run/StepInput.h"
#include "support/CubinResources.h"
#include "support/Elf.h"

namespace reedcc {
namespace {

using Resources = std::map<std::string, FunctionResources>;

// In bytes. Spilling a few registers costs less than losing all of the tuning.
constexpr unsigned spillAllowance = 32;

unsigned limitOf(const FunctionResources& function) {
  return (function.isKernel ? kernelRegisterLimit : functionRegisterLimit)(function.registers);
}

bool limitsBlocks(const FunctionResources& function) {
  return limitOf(function) > limitOf({.isKernel = function.isKernel});
}

// One granule fewer, where that lets a third more threads run at once.
std::optional<unsigned> capForAnotherBlock(unsigned registers, std::optional<unsigned> threads) {
  const unsigned cap = (registers - 1) / registerGranularity * registerGranularity;
  if (!threads || cap < kernelRegisterLimit(1)) return std::nullopt;
  if (3 * residentBlocks(cap, *threads) < 4 * residentBlocks(registers, *threads))
    return std::nullopt;
  return cap;
}

// Enough for one block fewer, where a kernel has so many that it hides latency by itself.
std::optional<unsigned> capForFewerBlocks(unsigned registers, std::optional<unsigned> threads) {
  constexpr unsigned fewestRegisters = 128, mostRegisters = 255;
  if (!threads || registers < fewestRegisters) return std::nullopt;
  const unsigned cap =
      std::min(kernelRegisterLimit(kernelRegisterLimit(registers) + 1), mostRegisters);
  if (cap <= registers || residentBlocks(cap, *threads) == 0) return std::nullopt;
  return cap;
}

std::optional<unsigned> balancedCap(const PtxKernel& kernel, const FunctionResources& used) {
  if (kernel.hasUsersCap()) return std::nullopt;
  if (used.spills == 0) return capForAnotherBlock(used.registers, kernel.largestBlock());
  // ptxas cannot see how many blocks their shared memory allows.
  if (kernel.asksForBlocks() || !kernel.hasDynamicShared) return std::nullopt;
  return capForFewerBlocks(used.registers, kernel.largestBlock());
}

// A kernel's own directive would override these options.
bool limitsRegisters(const Job& ptxas) {
  std::string options = join(ptxas.command, " ");
  for (size_t index = 1; index < ptxas.inputs.size(); ++index)
    options += contentsOf(ptxas.inputs[index]);
  const bool hasUsersOptionFile = ptxas.inputs.size() == 1 && ptxasReadsOtherFiles(ptxas);
  return hasUsersOptionFile || contains(options, "-maxrregcount") || contains(options, "-maxntid");
}

std::map<std::string, uint64_t> readBlockSizes(const std::string& file) {
  std::map<std::string, uint64_t> sizes;
  std::istringstream lines(file.empty() ? "" : contentsOf(file));
  std::string kernel;
  for (uint64_t threads = 0; lines >> kernel >> threads;) sizes[kernel] = threads;
  return sizes;
}

class RegisterGuard {
 public:
  RegisterGuard(const Job& ptxas, const std::function<os::ProcessResult(const Job&)>& run)
      : ptxas_(ptxas),
        run_(run),
        trial_(ptxas.recompilation.back().outputs.front()),
        userLimitsRegisters_(limitsRegisters(ptxas)) {}

  os::ProcessResult assemble() {
    if (userLimitsRegisters_)
      os::writeFile(ptxas_.inputs.front(), withAllowedGrants(contentsOf(ptxas_.inputs.front())));
    if (runPtxas() && withdrawGrantsThatSpill())
      keepWithinLimits();
    else if (!ptxas_.onlyMeasures)
      tryUntuned();
    if (result_.succeeded() && !ptxas_.onlyMeasures && !userLimitsRegisters_ && !isRelocatable_)
      balanceOccupancy();
    return ptxas_.onlyMeasures ? os::ProcessResult() : result_;
  }

 private:
  bool runPtxas() {
    result_ = run_(ptxas_);
    if (!result_.succeeded()) return false;
    const std::string cubin = contentsOf(ptxas_.outputs.front());
    isRelocatable_ = elf::isRelocatable(cubin);
    used_ = readResources(cubin);
    return true;
  }

  std::string withAllowedGrants(const std::string& ptx) const {
    RegisterCaps none;
    for (const auto& [name, kernel] : readKernels(ptx))
      if (kernel.hasGrant && (userLimitsRegisters_ || spilling_.contains(name)))
        none[name] = std::nullopt;
    return withRegisterCaps(ptx, none);
  }

  // False if ptxas then fails.
  bool withdrawGrantsThatSpill() {
    for (const auto& [name, function] : used_)
      if (function.spills != 0) spilling_.insert(name);
    if (spilling_.empty()) return true;
    const std::string granted = contentsOf(ptxas_.inputs.front());
    const std::string allowed = withAllowedGrants(granted);
    return allowed == granted || adopt(allowed);
  }

  void tryUntuned() {
    if (const auto untuned = compileUntuned(); untuned && measure(*untuned, {})) adopt(*untuned);
  }

  void keepWithinLimits() {
    const std::string tuned = contentsOf(ptxas_.inputs.front());
    const Words suspects = atRisk(tuned);
    if (suspects.empty()) return;
    // Under -rdc a suspect may be a function that only other kernels keep alive.
    const std::optional<std::string> plain =
        isRelocatable_ ? compileUntuned() : compileExempting(suspects, /*alone=*/true);
    if (!plain || plain == tuned) return;
    baseline_ = measure(*plain, suspects).value_or(Resources());
    std::erase_if(baseline_, [&](const auto& entry) { return !contains(suspects, entry.first); });
    Words exempted = overLimit();
    if (exempted.empty()) return;

    // A cap keeps the tuning, and is the better way unless it spills much.
    RegisterCaps caps = possibleCaps(tuned, exempted);
    const Resources capped =
        !caps.empty() && adopt(withRegisterCaps(tuned, caps)) ? used_ : Resources();
    std::erase_if(caps, [&](const auto& cap) {
      const auto found = capped.find(cap.first);
      return found == capped.end() ||
             found->second.frameBytes > baseline_[cap.first].frameBytes + spillAllowance;
    });
    std::erase_if(exempted, [&](const std::string& name) { return caps.contains(name); });
    if (exempted.empty() && overLimit().empty()) return;
    const std::optional<std::string> mended = compileExempting(exempted, /*alone=*/false);
    if (mended && adoptIfWithinLimits(withAllowedGrants(*mended), caps)) return;
    if (const auto untuned = isRelocatable_ ? plain : compileUntuned()) adopt(*untuned);
  }

  // Given launch bounds, ptxas may miss another block by a register or two, or spill for a block
  // that will not fit.
  void balanceOccupancy() {
    if (std::ranges::none_of(used_, [](const auto& entry) { return limitsBlocks(entry.second); }))
      return;
    const std::string ptx = contentsOf(ptxas_.inputs.front());
    // Such code hands registers from warp to warp, and would wait for ever for those it lost.
    if (contains(ptx, "setmaxnreg")) return;
    const Resources before = used_;
    RegisterCaps caps;
    for (const auto& [name, kernel] : readKernels(ptx))
      if (before.contains(name))
        if (const auto cap = balancedCap(kernel, before.at(name))) caps[name] = cap;
    if (caps.empty()) return;
    const bool assembled = adopt(withRegisterCaps(ptx, caps));
    const auto fails = [&](const auto& cap) {
      const FunctionResources &now = used_[cap.first], &then = before.at(cap.first);
      return !assembled || now.frameBytes > then.frameBytes ||
             (now.spills != 0 && now.spills >= then.spills);
    };
    if (std::erase_if(caps, fails) != 0) adopt(withRegisterCaps(ptx, caps));
  }

  // Beside other kernels, a kernel's callees may be inlined otherwise than when it was measured.
  // What that costs is little, so a cap takes it back.
  bool adoptIfWithinLimits(const std::string& ptx, RegisterCaps caps) {
    if (!adopt(withRegisterCaps(ptx, caps))) return false;
    RegisterCaps further = possibleCaps(ptx, overLimit());
    caps.merge(RegisterCaps(further));
    return (further.empty() || adopt(withRegisterCaps(ptx, caps))) && overLimit().empty();
  }

  bool adopt(const std::string& ptx) {
    os::writeFile(ptxas_.inputs.front(), ptx);
    return runPtxas();
  }

  // ptxas itself keeps a kernel with launch bounds within them, and one whose launches are all
  // known and fit needs no more room.
  Words atRisk(const std::string& ptx) const {
    Words names;
    for (const auto& [name, function] : used_)
      if (limitsBlocks(function)) names.push_back(name);
    if (names.empty()) return names;
    const auto kernels = readKernels(ptx);
    const auto launched = readBlockSizes(ptxas_.blockSizes);
    std::erase_if(names, [&](const std::string& name) {
      return (kernels.contains(name) && kernels.at(name).largestBlock()) ||
             (launched.contains(name) &&
              launched.at(name) <= largestBlock(used_.at(name).registers));
    });
    return names;
  }

  Words overLimit() const {
    Words names;
    for (const auto& [name, untuned] : baseline_)
      if (used_.contains(name) && used_.at(name).registers > limitOf(untuned))
        names.push_back(name);
    return names;
  }

  // Under -rdc, nvlink would refuse a capped kernel whose callee needs more.
  RegisterCaps possibleCaps(const std::string& ptx, const Words& names) const {
    RegisterCaps caps;
    if (isRelocatable_) return caps;
    auto kernels = readKernels(ptx);
    for (const std::string& name : names)
      if (!kernels[name].hasUsersCap()) caps[name] = limitOf(baseline_.at(name));
    return caps;
  }

  std::optional<std::string> compileUntuned() const {
    return compile(ptxas_.recompilation,
                   {std::string(plugin::option::disable) + "=" + plugin::allTuningPasses});
  }

  std::optional<std::string> compileExempting(const Words& functions, bool alone) const {
    os::writeFile(trial_ + ".untuned", join(functions, "\n"));
    Words options{std::string(plugin::option::untunedKernels) + "=" + trial_ + ".untuned"};
    if (alone) options.emplace_back(plugin::option::onlyUntuned);
    return compile(alone && !ptxas_.resumption.empty() ? ptxas_.resumption : ptxas_.recompilation,
                   options);
  }

  // What these jobs print, the first compilation has printed already.
  std::optional<std::string> compile(std::vector<Job> jobs, const Words& options) const {
    Job& clang = jobs.front();
    for (const std::string& option : options)
      append(clang.cacheable ? clang.cacheable->fileFlags : clang.command,
             {"-mllvm", "-" + option});
    if (clang.cacheable) clang.command = clang.cacheable->command();
    for (const Job& job : jobs)
      if (!run_(job).succeeded()) return std::nullopt;
    return contentsOf(trial_);
  }

  // Assembles only `kernels`, where ptxas can and they fit on any system's command line.
  std::optional<Resources> measure(const std::string& ptx, const Words& kernels) const {
    constexpr size_t longestList = 16'000;
    Job job{.stage = Stage::Ptxas,
            .command = ptxas_.command,
            .inputs = {trial_},
            .outputs = {trial_ + ".cubin"}};
    std::ranges::replace(job.command, ptxas_.inputs.front(), job.inputs.front());
    std::ranges::replace(job.command, ptxas_.outputs.front(), job.outputs.front());
    if (const std::string list = join(kernels, ",");
        !isRelocatable_ && !list.empty() && list.size() <= longestList)
      append(job.command, {"--entry", list});
    os::writeFile(trial_, ptx);
    if (!run_(job).succeeded()) return std::nullopt;
    return readResources(contentsOf(job.outputs.front()));
  }

  const Job& ptxas_;
  const std::function<os::ProcessResult(const Job&)>& run_;
  const std::string trial_;
  const bool userLimitsRegisters_;
  os::ProcessResult result_;
  // By the last run of ptxas that succeeded.
  Resources used_;
  // What the functions at risk take without the tuning.
  Resources baseline_;
  std::set<std::string> spilling_;
  bool isRelocatable_ = false;
};

}  // namespace

os::ProcessResult assembleWithinLimits(const Job& ptxas,
                                       const std::function<os::ProcessResult(const Job&)>& run) {
  return RegisterGuard(ptxas, run).assemble();
}

}  // namespace reedcc
