#include "plan/Compile.h"

#include <ranges>
#include <span>
#include <utility>

#include "plan/DeviceCode.h"
#include "plan/DeviceLto.h"
#include "plan/GccRuntimes.h"
#include "plan/HostFlags.h"
#include "plan/SemanticFlags.h"
#include "plan/SourceFlags.h"
#include "plugin/Interface.h"
#include "support/Hash.h"
#include "support/Path.h"

namespace reedcc {
namespace {

// Names what is private to one file, such as its static kernels, in the same way in every pass.
std::string unitIdentifier(const Draft& draft, const Unit& unit) {
  const auto relative = [&](const std::string& path) {
    const fs::path current = draft.workspace.current;
    return (current / path).lexically_normal().lexically_proximate(current).generic_string();
  };
  Words key{relative(unit.input.text), relative(unit.destination)};
  append(key, draft.request.macroFlags);
  for (const Words* flags : {&draft.request.hostFlags, &draft.request.clangFlags})
    for (const std::string& flag : *flags)
      if (startsWithAny(flag, {"-D", "-U"})) key.push_back(flag);
  const auto& digests = draft.workspace.sourceDigests;
  if (digests.contains(unit.input.text)) key.push_back(digests.at(unit.input.text));
  key.push_back(draft.request.randomSeed);
  return hashWords(key).substr(0, 16);
}

void addDependencyFlags(const Draft& draft, Unit& unit, Job& job, Words& flags) {
  const DependencyRequest& dependencies = draft.request.dependencies;
  if (!dependencies.wanted) return;
  const std::string file = unit.base + ".pass" + std::to_string(unit.dependencyFiles.size()) + ".d";
  std::string flag = dependencies.systemHeaders ? "-M" : "-MM";
  if (draft.request.phase != Phase::Dependencies) flag += "D";
  append(flags, {flag, "-MF", file, "-MT", "pass"});
  unit.dependencyFiles.push_back(file);
  job.outputs.push_back(file);
}

// Only an object has a host side and a device side that could disagree.
void addLayoutFlags(const Draft& draft, Unit& unit, Job& job, Words& flags) {
  const Request& request = draft.request;
  if (request.phase > Phase::Object || request.hostOnly || request.layoutMismatch == "ignore")
    return;
  const std::string side = job.architecture.empty() ? "host" : job.architecture;
  const std::string& file = unit.layoutFiles.emplace_back(unit.base + "." + side + ".layouts");
  append(flags,
         {"-Xclang", std::string("-plugin-arg-") + plugin::action::layouts, "-Xclang", file});
  job.outputs.push_back(file);
}

void addLayoutCheck(Draft& draft, const Unit& unit) {
  const Request& request = draft.request;
  if (unit.layoutFiles.size() < 2) return;
  draft.addStep(
      step::CompareLayouts{.host = unit.layoutFiles.back(),
                           .devices = {unit.layoutFiles.begin(), unit.layoutFiles.end() - 1},
                           .mismatchIsError = request.layoutMismatch == "error",
                           .warn = !request.noWarnings,
                           .stamp = unit.base + ".layouts.compared"});
}

// `action` is clang's flag for what to make; `output` is empty where that is nothing.
Job& addCudaPass(Draft& draft, Unit& unit, Side side, const DeviceTarget& target,
                 const Words& action, const std::string& output) {
  const bool device = side == Side::Device;
  Job job{.stage = device ? Stage::DevicePass : Stage::HostPass,
          .source = unit.input.text,
          .architecture = device ? "compute_" + target.virtualName : ""};
  ClangPass pass{.sharedFlags = cudaPassFlags(draft, side, target),
                 .preincludes = {"reedcc/prelude.h"},
                 .fileFlags = action,
                 .source = unit.input.text,
                 .tools = {draft.tools.clang, draft.tools.plugin, draft.tools.passes,
                           draft.tools.toolkit.ptxas},
                 .emptySource = draft.ownFile("empty.h"),
                 .libraryFolders = libraryFolders(draft.tools)};
  append(pass.tools, draft.tools.gccFolders);
  if (!device && !draft.hostFlags.openMpBridge.empty())
    pass.preincludes.push_back(draft.hostFlags.openMpBridge);
  if (!device) append(pass.preincludes, draft.hostFlags.runtimeHeaders);
  if (!device && unit.savesBitcode)
    pass.preincludes.push_back("reedcc/device_link/bitcode_section.h");
  append(pass.preincludes, draft.request.preincludes);
  pass.fileFlags.push_back("-cuid=" + unitIdentifier(draft, unit));
  if (!device) append(pass.fileFlags, coverageFlags(draft, unit, /*forGcc=*/false));
  if (device && !draft.request.disabledPasses.empty())
    append(pass.fileFlags,
           passOption(plugin::option::disable, join(draft.request.disabledPasses, ",")));
  if (!output.empty()) {
    append(pass.fileFlags, {"-o", output});
    job.outputs.push_back(output);
  }
  if (unit.input.kind == InputKind::Cuda) {
    addLayoutFlags(draft, unit, job, pass.fileFlags);
    addDependencyFlags(draft, unit, job, pass.fileFlags);
    if (draft.request.dependencies.wanted) pass.dependencyFile = unit.dependencyFiles.back();
  } else {
    pass.source = pass.emptySource;
  }
  job.command = pass.command();
  if (draft.request.phase < Phase::Dependencies) job.cacheable = pass;
  return draft.plan.jobs.emplace_back(job);
}

void addHostCompiler(Draft& draft, Unit& unit, const Words& action, const std::string& output) {
  Job job{.stage = Stage::HostCompiler,
          .command = hostCompilerFlags(draft, unit.input.kind),
          .source = unit.input.text};
  append(job.command, action);
  if (draft.tools.host.isGcc && !draft.request.randomSeed.empty())
    job.command.push_back("-frandom-seed=" + draft.request.randomSeed);
  append(job.command, coverageFlags(draft, unit, draft.tools.host.isGcc));
  if (!output.empty()) {
    append(job.command, {"-o", output});
    job.outputs.push_back(output);
  }
  addDependencyFlags(draft, unit, job, job.command);
  job.command.push_back(unit.input.text);
  draft.plan.jobs.push_back(job);
}

bool isTuned(const Draft& draft, const Unit& unit) {
  const Request& request = draft.request;
  return unit.input.kind == InputKind::Cuda && (!request.deviceDebug || request.optimizeDebugged) &&
         !contains(request.disabledPasses, plugin::allTuningPasses);
}

// Empty where the register guard has no use for one. Under -rdc it needs the whole file untuned.
std::string snapshotOf(const Draft& draft, const Unit& unit, const DeviceTarget& target) {
  if (!isTuned(draft, unit) || draft.request.relocatable || unit.isTrial) return {};
  return unit.base + ".compute_" + target.virtualName + ".snapshot.bc";
}

void addDevicePass(Draft& draft, Unit& unit, const DeviceTarget& target, const std::string& ptx) {
  planLabelledPtx(draft, target.virtualName, unit.base, ptx, [&](const std::string& output) {
    Words action{"-S"};
    const std::string bitcode = bitcodeFileOf(unit, target);
    const std::string snapshot = snapshotOf(draft, unit, target);
    if (unit.savesBitcode) append(action, passOption(plugin::option::writeBitcode, bitcode));
    if (!snapshot.empty()) append(action, passOption(plugin::option::writeSnapshot, snapshot));
    Job& job = addCudaPass(draft, unit, Side::Device, target, action, output);
    if (unit.savesBitcode) job.outputs.push_back(bitcode);
    if (!snapshot.empty()) job.outputs.push_back(snapshot);
  });
}

std::string intermediateName(const Draft& draft, const Unit& unit, const DeviceTarget& target) {
  return draft.targets.size() == 1 ? unit.base : unit.base + ".compute_" + target.virtualName;
}

std::string ptxOf(Draft& draft, Unit& unit, const DeviceTarget& target) {
  if (unit.input.kind == InputKind::Ptx) return unit.input.text;
  const std::string ptx = intermediateName(draft, unit, target) + ".ptx";
  addDevicePass(draft, unit, target, ptx);
  return ptx;
}

// The jobs of a device compilation whose files are apart from the first one's.
std::vector<Job> recompilationOf(Draft& draft, const Unit& unit, const DeviceTarget& target) {
  std::vector<Job> planned = std::exchange(draft.plan.jobs, {});
  Unit trial{unit.input, unit.base + ".compute_" + target.virtualName + ".trial", unit.destination};
  trial.isTrial = true;
  addDevicePass(draft, trial, target, trial.base + ".ptx");
  return std::exchange(draft.plan.jobs, std::move(planned));
}

// Those jobs, with an empty source that the saved module is linked into.
std::vector<Job> resumptionOf(std::vector<Job> jobs, const std::string& snapshot) {
  Job& clang = jobs.front();
  if (snapshot.empty() || !clang.cacheable) return {};
  ClangPass pass = *std::exchange(clang.cacheable, std::nullopt);
  pass.preincludes.clear();
  pass.source = pass.emptySource;
  append(pass.fileFlags, passOption(plugin::option::linkModules, snapshot));
  clang.command = pass.command();
  return jobs;
}

// The register guard may rewrite the PTX, so whatever else reads that waits for this job.
Job& addGuardedPtxas(Draft& draft, const Unit& unit, const DeviceTarget& target,
                     const std::string& ptx, const std::string& architecture,
                     const std::string& cubin) {
  planPtxas(draft, unit, ptx, architecture, cubin);
  if (!isTuned(draft, unit)) return draft.plan.jobs.back();
  std::vector<Job> recompilation = recompilationOf(draft, unit, target);
  Job& job = draft.plan.jobs.back();
  job.resumption = resumptionOf(recompilation, snapshotOf(draft, unit, target));
  job.recompilation = std::move(recompilation);
  job.outputs.push_back(ptx);
  return job;
}

// PTX that is left for NVIDIA's driver to assemble must fit its launches too.
void addMeasurement(Draft& draft, const Unit& unit, const DeviceTarget& target,
                    const std::string& ptx) {
  if (!isTuned(draft, unit)) return;
  const std::string cubin = unit.base + ".compute_" + target.virtualName + ".measured.cubin";
  addGuardedPtxas(draft, unit, target, ptx, target.virtualName, cubin).onlyMeasures = true;
}

void addSeal(Draft& draft, const Words& preprocessed, const std::string& output) {
  const Toolchain& tools = draft.tools;
  const Words programs{tools.self, tools.plugin, tools.passes, tools.clang, tools.host.path};
  step::SealPreprocessed seal{
      .printed = preprocessed.front(),
      .others = {preprocessed.begin() + 1, preprocessed.end()},
      .programs = programs,
      .toolkitVersion = tools.toolkit.version() + "." + std::to_string(tools.toolkit.build),
      .watchedFiles = programs,
      .output = output};
  if (draft.request.cudaPath.empty())
    seal.watchedFiles.push_back(draft.ownFile("always_preprocess.txt"));
  draft.addStep(seal);
}

}  // namespace

void planPreprocessing(Draft& draft, Unit& unit, const std::string& output) {
  Words passes;
  const auto nextFile = [&] {
    return passes.emplace_back(unit.base + ".pass" + std::to_string(passes.size()) + ".ii");
  };
  if (unit.input.kind != InputKind::Cuda) {
    addHostCompiler(draft, unit, {"-E"}, nextFile());
  } else {
    if (!draft.request.hostOnly)
      for (const DeviceTarget& target : std::views::reverse(draft.targets))
        addCudaPass(draft, unit, Side::Device, target, {"-E"}, nextFile());
    addCudaPass(draft, unit, Side::Host, {}, {"-E"}, nextFile());
  }
  addSeal(draft, passes, output);
}

void planScan(Draft& draft, Unit& unit) {
  const Words action{draft.request.phase == Phase::SyntaxOnly ? "-fsyntax-only" : "-E"};
  if (unit.input.kind != InputKind::Cuda) return addHostCompiler(draft, unit, action, "");
  if (!draft.request.hostOnly)
    for (const DeviceTarget& target : draft.targets)
      addCudaPass(draft, unit, Side::Device, target, action, "");
  addCudaPass(draft, unit, Side::Host, {}, action, "");
}

void planPtx(Draft& draft, Unit& unit, const std::string& output) {
  addDevicePass(draft, unit, draft.targets.front(), output);
  addMeasurement(draft, unit, draft.targets.front(), output);
}

void planCubin(Draft& draft, Unit& unit, const std::string& architecture,
               const std::string& output) {
  const DeviceTarget& target = draft.targets.front();
  addGuardedPtxas(draft, unit, target, ptxOf(draft, unit, target), architecture, output);
}

void planFatbin(Draft& draft, Unit& unit, const std::string& output) {
  std::vector<Image> images;
  for (const DeviceTarget& target : draft.targets) {
    if (unit.input.kind == InputKind::Cubin) {
      for (const std::string& real : target.realNames)
        images.push_back({false, real, unit.input.text});
      continue;
    }
    const std::string ptx = ptxOf(draft, unit, target);
    for (const std::string& real : target.realNames) {
      images.push_back(
          {false, real, intermediateName(draft, unit, target) + ".sm_" + real + ".cubin"});
      addGuardedPtxas(draft, unit, target, ptx, real, images.back().file);
    }
    if (target.realNames.empty()) addMeasurement(draft, unit, target, ptx);
    if (target.embedsPtx) images.push_back({true, target.virtualName, ptx});
  }
  planFatbinary(draft, images, output, /*linked=*/false);
}

namespace {

// The host pass knows how the kernels are launched, so it goes in front of the unit's guarded jobs.
void shareBlockSizes(Draft& draft, const std::string& file, size_t firstJob, size_t hostPass) {
  const std::span jobs = std::span(draft.plan.jobs).subspan(firstJob, hostPass + 1 - firstJob);
  const auto isGuarded = [](const Job& job) { return !job.recompilation.empty(); };
  jobs.back().outputs.push_back(file);
  for (Job& job : jobs | std::views::filter(isGuarded)) job.blockSizes = file;
  std::rotate(std::ranges::find_if(jobs, isGuarded), jobs.end() - 1, jobs.end());
}

void addCudaObject(Draft& draft, Unit& unit, const std::string& output) {
  const Request& request = draft.request;
  const auto addHostPass = [&](const Words& action, const std::string& object,
                               const Words& inputs = {}) {
    addCudaPass(draft, unit, Side::Host, {}, action, object).inputs = inputs;
    planCoverageNotes(draft, unit);
  };
  const auto including = [](const std::string& fatbin) -> Words {
    return {"-c", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", fatbin};
  };
  if (request.hostOnly) return addHostPass({"-c"}, output);
  const std::string fatbin = unit.base + ".fatbin";
  const size_t firstJob = draft.plan.jobs.size();
  planFatbin(draft, unit, fatbin);
  if (needsFatbinFirst(draft.hostFlags.hostPass) || needsFatbinFirst(request.clangFlags)) {
    addHostPass(including(fatbin), output, {fatbin});
    return addLayoutCheck(draft, unit);
  }
  // The host pass runs beside the device passes, on a placeholder.
  const std::string hostObject = unit.base + ".host.o";
  const std::string blockSizes = unit.base + ".blocks";
  // Relocatable code may launch its kernels from the device.
  const bool listsBlocks = isTuned(draft, unit) && !request.relocatable;
  Words action = including(draft.ownFile("fatbin_placeholder.txt"));
  if (listsBlocks) append(action, passOption(plugin::option::writeBlockSizes, blockSizes));
  const size_t hostPass = draft.plan.jobs.size();
  addHostPass(action, hostObject);
  if (listsBlocks) shareBlockSizes(draft, blockSizes, firstJob, hostPass);
  addLayoutCheck(draft, unit);
  draft.addStep(step::EmbedFatbin{.object = hostObject, .fatbin = fatbin, .output = output});
}

}  // namespace

void planObject(Draft& draft, Unit& unit, const std::string& output) {
  if (unit.input.kind == InputKind::Cxx || unit.input.kind == InputKind::C)
    return addHostCompiler(draft, unit, {"-c"}, output);
  unit.savesBitcode = unit.input.kind == InputKind::Cuda && savesBitcode(draft);
  if (!unit.savesBitcode) return addCudaObject(draft, unit, output);
  addCudaObject(draft, unit, unit.base + ".plain.o");
  planBitcodeEmbedding(draft, unit, unit.base + ".plain.o", output);
}

}  // namespace reedcc
