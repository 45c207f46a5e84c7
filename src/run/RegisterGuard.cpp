#include "run/RegisterGuard.h"

#include "model/RegisterLimits.h"
#include "os/Files.h"
#include "plugin/Interface.h"
#include "run/StepInput.h"
#include "support/CubinResources.h"
#include "support/Elf.h"

namespace reedcc {
namespace {

using Caps = std::map<std::string, unsigned>;
using Resources = std::map<std::string, FunctionResources>;

// In bytes. Spilling a few registers costs less than losing all of the tuning.
constexpr unsigned spillAllowance = 32;

unsigned limitOf(const FunctionResources& function) {
  return (function.isKernel ? kernelRegisterLimit : functionRegisterLimit)(function.registers);
}

// From each kernel's name to the start of its body, which is where its directives stand.
std::map<std::string, std::string_view> kernelHeaders(std::string_view ptx) {
  constexpr std::string_view keyword = ".entry ";
  std::map<std::string, std::string_view> headers;
  for (size_t at = ptx.find(keyword); at != ptx.npos; at = ptx.find(keyword, at + 1)) {
    const size_t start = at + keyword.size(), end = ptx.find_first_of("{;", start);
    if (end == ptx.npos || ptx[end] != '{') continue;
    const std::string_view header = ptx.substr(start, end - start);
    headers.emplace(header.substr(0, header.find_first_of("( \t\r\n")), header);
  }
  return headers;
}

std::string withRegisterCaps(const std::string& ptx, const Caps& caps) {
  const auto headers = kernelHeaders(ptx);
  std::map<size_t, unsigned> capsByPlace;
  for (const auto& [kernel, cap] : caps)
    if (const auto header = headers.find(kernel); header != headers.end())
      capsByPlace[header->second.data() + header->second.size() - ptx.data()] = cap;
  std::string capped;
  size_t copied = 0;
  for (const auto& [place, cap] : capsByPlace) {
    capped += ptx.substr(copied, place - copied) + ".maxnreg " + std::to_string(cap) + "\n";
    copied = place;
  }
  return capped + ptx.substr(copied);
}

class RegisterGuard {
 public:
  RegisterGuard(const Job& ptxas, const std::function<os::ProcessResult(const Job&)>& run)
      : ptxas_(ptxas), run_(run), trial_(ptxas.recompilation.back().outputs.front()) {}

  os::ProcessResult assemble() {
    result_ = run_(ptxas_);
    if (result_.succeeded())
      keepWithinLimits();
    else if (!ptxas_.onlyMeasures)
      tryUntuned();
    return ptxas_.onlyMeasures ? os::ProcessResult() : result_;
  }

 private:
  void tryUntuned() {
    if (const auto untuned = compileUntuned(); untuned && measure(*untuned, {})) adopt(*untuned);
  }

  void keepWithinLimits() {
    const std::string tuned = contentsOf(ptxas_.inputs.front());
    const std::string cubin = contentsOf(ptxas_.outputs.front());
    isRelocatable_ = elf::isRelocatable(cubin);
    const Resources used = readResources(cubin);
    const Words suspects = atRisk(tuned, used);
    if (suspects.empty()) return;
    // Under -rdc a suspect may be a function that only other kernels keep alive.
    const std::optional<std::string> plain =
        isRelocatable_ ? compileUntuned() : compileExempting(suspects, /*alone=*/true);
    baseline_ = (plain ? measure(*plain, suspects) : std::nullopt).value_or(Resources());
    std::erase_if(baseline_, [&](const auto& entry) { return !contains(suspects, entry.first); });
    const Words offenders = overLimit(used);
    if (offenders.empty()) return;

    // A cap keeps the tuning, and is the better way unless it spills much.
    Caps caps = possibleCaps(tuned, offenders);
    const Resources capped =
        caps.empty() ? Resources()
                     : measure(withRegisterCaps(tuned, caps), offenders).value_or(Resources());
    std::erase_if(caps, [&](const auto& cap) {
      const auto found = capped.find(cap.first);
      return found == capped.end() ||
             found->second.frameBytes > baseline_[cap.first].frameBytes + spillAllowance;
    });
    Words exempted = offenders;
    std::erase_if(exempted, [&](const std::string& name) { return caps.contains(name); });
    const std::optional<std::string> mended =
        exempted.empty() ? tuned : compileExempting(exempted, /*alone=*/false);
    if (mended && adoptIfWithinLimits(*mended, caps)) return;
    if (const std::optional<std::string> untuned = compileUntuned()) adopt(*untuned);
  }

  // Beside other kernels, a kernel's callees may be inlined otherwise than when it was measured.
  // What that costs is little, so a cap takes it back.
  bool adoptIfWithinLimits(const std::string& ptx, Caps caps) {
    const auto stillOver = [&] {
      return overLimit(readResources(contentsOf(ptxas_.outputs.front())));
    };
    if (!adopt(withRegisterCaps(ptx, caps))) return false;
    Caps further = possibleCaps(ptx, stillOver());
    caps.merge(Caps(further));
    return (further.empty() || adopt(withRegisterCaps(ptx, caps))) && stillOver().empty();
  }

  bool adopt(const std::string& ptx) {
    os::writeFile(ptxas_.inputs.front(), ptx);
    result_ = run_(ptxas_);
    return result_.succeeded();
  }

  // ptxas itself keeps a kernel with launch bounds within them.
  static Words atRisk(const std::string& ptx, const Resources& used) {
    Words names;
    for (const auto& [name, function] : used)
      if (limitOf(function) > limitOf({.isKernel = function.isKernel})) names.push_back(name);
    if (names.empty()) return names;
    const auto headers = kernelHeaders(ptx);
    std::erase_if(names, [&](const std::string& name) {
      const auto header = headers.find(name);
      return header != headers.end() &&
             (contains(header->second, ".maxntid") || contains(header->second, ".reqntid"));
    });
    return names;
  }

  Words overLimit(const Resources& used) const {
    Words names;
    for (const auto& [name, untuned] : baseline_)
      if (used.contains(name) && used.at(name).registers > limitOf(untuned)) names.push_back(name);
    return names;
  }

  // Under -rdc, nvlink would refuse a capped kernel whose callee needs more.
  Caps possibleCaps(const std::string& ptx, const Words& kernels) const {
    Caps caps;
    if (isRelocatable_) return caps;
    auto headers = kernelHeaders(ptx);
    for (const std::string& kernel : kernels)
      if (!contains(headers[kernel], ".maxnreg")) caps[kernel] = limitOf(baseline_.at(kernel));
    return caps;
  }

  std::optional<std::string> compileUntuned() const {
    return compile({std::string(plugin::option::disable) + "=" + plugin::allTuningPasses});
  }

  std::optional<std::string> compileExempting(const Words& functions, bool alone) const {
    os::writeFile(trial_ + ".untuned", join(functions, "\n"));
    Words options{std::string(plugin::option::untunedKernels) + "=" + trial_ + ".untuned"};
    if (alone) options.emplace_back(plugin::option::onlyUntuned);
    return compile(options);
  }

  // What these jobs print, the first compilation has printed already.
  std::optional<std::string> compile(const Words& options) const {
    std::vector<Job> jobs = ptxas_.recompilation;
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
  os::ProcessResult result_;
  // What the functions at risk take without the tuning.
  Resources baseline_;
  bool isRelocatable_ = false;
};

}  // namespace

os::ProcessResult assembleWithinLimits(const Job& ptxas,
                                       const std::function<os::ProcessResult(const Job&)>& run) {
  return RegisterGuard(ptxas, run).assemble();
}

}  // namespace reedcc
