#include "plan/Link.h"

#include <algorithm>

#include "model/Target.h"
#include "plan/DeviceCode.h"
#include "plan/DeviceLto.h"
#include "plan/SourceFlags.h"
#include "plan/Windows.h"
#include "support/Error.h"
#include "support/Path.h"

namespace reedcc {
namespace {

Words libraryFolderFlags(const Draft& draft) {
  Words flags;
  for (const std::string& folder : libraryFoldersOf(draft)) flags.push_back("-L" + folder);
  return flags;
}

NvlinkInputs nvlinkInputs(Draft& draft, const std::vector<Input>& parts, const std::string& base) {
  if (isWindows(draft.tools.target)) return planElfStandIns(draft, parts, base);
  NvlinkInputs inputs{.libraryFlags = libraryFolderFlags(draft)};
  for (const Input& part : parts)
    if (part.kind != InputKind::LinkerFlag && !isSharedLibrary(part.text))
      inputs.files.push_back(part.text);
  for (const std::string& library : draft.request.libraries)
    inputs.libraryFlags.push_back("-l" + library);
  if (draft.request.deviceRuntime) inputs.libraryFlags.push_back("-lcudadevrt");
  return inputs;
}

void addNvlink(Draft& draft, const NvlinkInputs& inputs, const std::string& architecture,
               const std::string& cubin, const std::string& moduleList) {
  const Request& request = draft.request;
  Job job{.stage = Stage::Nvlink,
          .command = {draft.need(draft.tools.toolkit.nvlink, "nvlink"), "-m64",
                      "--arch=" + architecture},
          .architecture = architecture};
  if (!cubin.empty()) {
    append(job.command, {"-o", cubin});
    job.outputs.push_back(cubin);
  }
  if (!moduleList.empty()) {
    job.command.push_back("--register-link-binaries=" + moduleList);
    job.outputs.push_back(moduleList);
  }
  if (request.deviceDebug) job.command.push_back("-g");
  if (request.noWarnings) job.command.push_back("--disable-warnings");
  if (request.warningsAreErrors) job.command.push_back("--warning-as-error");
  // Else nvlink drops those of nvcc's kernels and variables that no object here refers to. On
  // Windows it lacks the option, and nvcc's objects cannot join a link.
  if (request.shared && !job.command.front().ends_with(".exe")) job.command.push_back("--shared");
  append(job.command, request.nvlinkFlags);
  append(job.command, inputs.files);
  append(job.command, inputs.libraryFlags);
  job.inputs = inputs.files;
  append(job.inputs, inputs.libraryFiles);
  draft.plan.jobs.push_back(job);
}

void addRegistration(Draft& draft, const std::string& moduleList, const std::string& object) {
  Words command{draft.tools.clang};
  append(command, clangSystemFlags(draft.tools));
  append(command, {"-Qunused-arguments", "-std=c23", "-fPIC", "-O1", "-c", "-o", object, "-include",
                   draft.ownFile("device_link/module.h"), "-include", moduleList, "-x", "c",
                   draft.ownFile("device_link/register.c")});
  draft.plan.jobs.push_back({Stage::HostCompiler, command, {moduleList}, {object}});
}

Words linkerChoice(const Draft& draft) {
  const Toolchain& tools = draft.tools;
  // Only its own linker reads another compiler's link-time code.
  if (tools.host.path != tools.clang && std::ranges::any_of(draft.hostFlags.link, asksForLto))
    return {};
  if (tools.lld.empty())
    throw Error{.cause = "the linker lld was not found",
                .fix = tools.clang.ends_with(".exe")
                           ? "unpack reedcc's zip again"
                           : "install it beside clang (Debian: apt install lld-22)"};
  if (tools.host.isGcc)
    return {"-B" + fs::path(tools.lld).parent_path().generic_string(), "-fuse-ld=lld"};
  Words flags = clangSystemFlags(tools);
  append(flags, {"-Qunused-arguments", "--ld-path=" + tools.lld});
  return flags;
}

Words runtimeLibraries(const Request& request) {
  Words flags;
  if (request.deviceRuntime) flags.push_back("-lcudadevrt");
  if (request.runtime == Runtime::Shared) flags.push_back("-lcudart");
  if (request.runtime == Runtime::Static)
    append(flags, {"-lcudart_static", "-lrt", "-lpthread", "-ldl"});
  return flags;
}

}  // namespace

Words libraryFoldersOf(const Draft& draft) {
  Words folders = draft.request.libraryFolders;
  const Words& own = draft.tools.toolkit.libraryFolders;
  // reedcc's import libraries must win over NVIDIA's .lib files, which a -L often leads to.
  folders.insert(isWindows(draft.tools.target) ? folders.begin() : folders.end(), own.begin(),
                 own.end());
  return folders;
}

bool isSharedLibrary(const std::string& path) {
  return path.ends_with(".so") || contains(fs::path(path).filename().string(), ".so.");
}

void planDeviceLink(Draft& draft, const std::vector<Input>& parts, const std::string& base,
                    const std::string& output, bool onlyForLinker) {
  Words architectures;
  for (const DeviceTarget& target : draft.targets)
    for (const std::string& real : target.realNames)
      if (!contains(architectures, real)) architectures.push_back(real);

  const NvlinkInputs inputs = nvlinkInputs(draft, parts, base);
  const Phase phase = draft.request.phase;
  const auto link = [&](const std::string& real, const std::string& cubin, std::string list) {
    if (!draft.request.deviceLto || draft.request.deviceDebug)
      return addNvlink(draft, inputs, "sm_" + real, cubin, list);
    // A plain link checks the symbols, and tells which modules are in.
    const std::string own = base + ".lto_" + real;
    if (list.empty()) list = own + ".reg.c";
    addNvlink(draft, inputs, "sm_" + real, own + ".plain.cubin", list);
    draft.plan.jobs.back().command.push_back("--disable-warnings");
    draft.plan.jobs.back().onlyMeasures = true;
    addNvlink(draft, planLinkTimeCompilation(draft, parts, list, real, own), "sm_" + real, cubin,
              "");
  };
  if (phase == Phase::Cubin) return link(architectures[0], output, "");
  const std::string moduleList = phase == Phase::Fatbin ? "" : base + ".reg.c";
  std::vector<Image> images;
  for (const std::string& real : architectures) {
    images.push_back({false, real, base + ".sm_" + real + ".cubin"});
    link(real, images.back().file, images.size() == 1 ? moduleList : "");
  }
  // With PTX alone, nvlink only lists the modules, and the runtime links them.
  if (images.empty())
    addNvlink(draft, inputs, "compute_" + draft.targets.back().virtualName, "", moduleList);
  if (phase == Phase::Fatbin) return planFatbinary(draft, images, output, /*linked=*/true);
  planFatbinary(draft, images, base + ".fatbin", /*linked=*/true);
  addRegistration(draft, moduleList, base + ".host.o");
  if (onlyForLinker) draft.plan.jobs.back().moduleList = moduleList;
  draft.addStep(
      step::EmbedFatbin{.object = base + ".host.o", .fatbin = base + ".fatbin", .output = output});
  if (onlyForLinker) draft.plan.jobs.back().moduleList = moduleList;
}

void planHostLink(Draft& draft, const std::vector<Input>& parts, const std::string& output) {
  const Request& request = draft.request;
  const Toolkit& toolkit = draft.tools.toolkit;
  Job job{.stage = Stage::Link, .command = {draft.tools.host.path}, .outputs = {output}};
  Words& command = job.command;
  append(command, linkerChoice(draft));
  append(command, windowsLinkFlags(draft));
  append(command, request.clangFlags);
  append(command, draft.hostFlags.link);
  if (request.shared) command.push_back("-shared");
  if (request.partialLink) append(command, {"-r", "-nostdlib"});
  append(command, libraryFolderFlags(draft));

  const bool windows = isWindows(draft.tools.target);
  Words words;
  for (const Input& part : parts) {
    if (part.kind == InputKind::Binary) job.inputs.push_back(part.text);
    if (part.kind == InputKind::Binary || part.kind == InputKind::LinkerFlag)
      words.push_back(windows ? windowsLinkWord(request, part.text) : part.text);
  }
  if (!request.partialLink)
    append(words, windows ? windowsRuntimeLibraries(request) : runtimeLibraries(request));
  for (const std::string& word : words) {
    const auto versioned =
        toolkit.versionedLibraries.find(word.substr(std::min<size_t>(2, word.size())));
    const bool renamed = word.starts_with("-l") && versioned != toolkit.versionedLibraries.end();
    command.push_back(renamed ? "-l:" + versioned->second : word);
  }
  if (!request.partialLink && !windows)
    for (const std::string& folder : toolkit.runtimeFolders)
      append(command, {"-Xlinker", "-rpath", "-Xlinker", folder});
  append(command, {"-o", output});
  draft.plan.jobs.push_back(job);
  if (windows) planDllPlacement(draft, output);
}

void planArchive(Draft& draft, const std::vector<Input>& parts, const std::string& destination) {
  const std::string archive = draft.stage(destination);
  draft.addStep(step::CopyIfPresent{.input = destination, .output = archive});
  Job job{Stage::Archive, {draft.tools.archiver, "crsD"}, {archive}, {archive}};
  append(job.command, draft.request.archiverFlags);
  for (const Input& part : parts)
    if (part.kind == InputKind::Binary) job.inputs.push_back(part.text);
  append(job.command, job.inputs);
  draft.plan.jobs.push_back(job);
}

}  // namespace reedcc
