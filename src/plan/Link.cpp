#include "plan/Link.h"

#include <filesystem>

#include "plan/DeviceCode.h"
#include "plan/SourceFlags.h"
#include "support/Error.h"

namespace reedcc {
namespace {

Words libraryFolderFlags(const Draft& draft) {
  Words flags;
  for (const Words* folders : {&draft.request.libraryFolders, &draft.tools.toolkit.libraryFolders})
    for (const std::string& folder : *folders) flags.push_back("-L" + folder);
  return flags;
}

bool isSharedLibrary(const std::string& path) {
  return path.ends_with(".so") || contains(std::filesystem::path(path).filename().string(), ".so.");
}

void addNvlink(Draft& draft, const std::vector<Input>& parts, const std::string& architecture,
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
  append(job.command, request.nvlinkFlags);
  append(job.command, libraryFolderFlags(draft));
  for (const Input& part : parts)
    if (part.kind != InputKind::LinkerFlag && !isSharedLibrary(part.text))
      job.inputs.push_back(part.text);
  append(job.command, job.inputs);
  for (const std::string& library : request.libraries) job.command.push_back("-l" + library);
  if (request.deviceRuntime) job.command.push_back("-lcudadevrt");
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

Words linkerChoice(const Toolchain& tools) {
  if (tools.lld.empty())
    throw Error{.cause = "the linker lld was not found",
                .fix = "install it beside clang (Debian: apt install lld-22)"};
  if (tools.host.isGcc)
    return {"-B" + std::filesystem::path(tools.lld).parent_path().generic_string(), "-fuse-ld=lld"};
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

void planDeviceLink(Draft& draft, const std::vector<Input>& parts, const std::string& base,
                    const std::string& output) {
  Words architectures;
  for (const DeviceTarget& target : draft.targets)
    for (const std::string& real : target.realNames)
      if (!contains(architectures, real)) architectures.push_back(real);

  const Phase phase = draft.request.phase;
  if (phase == Phase::Cubin) return addNvlink(draft, parts, "sm_" + architectures[0], output, "");
  const std::string moduleList = phase == Phase::Fatbin ? "" : base + ".reg.c";
  std::vector<Image> images;
  for (const std::string& real : architectures) {
    images.push_back({false, real, base + ".sm_" + real + ".cubin"});
    addNvlink(draft, parts, "sm_" + real, images.back().file, images.size() == 1 ? moduleList : "");
  }
  // With PTX alone, nvlink only lists the modules, and the runtime links them.
  if (images.empty())
    addNvlink(draft, parts, "compute_" + draft.targets.back().virtualName, "", moduleList);
  if (phase == Phase::Fatbin) return planFatbinary(draft, images, output, /*linked=*/true);
  planFatbinary(draft, images, base + ".fatbin", /*linked=*/true);
  addRegistration(draft, moduleList, base + ".host.o");
  draft.addStep("embed-fatbin", output, {base + ".host.o", base + ".fatbin"});
}

void planHostLink(Draft& draft, const std::vector<Input>& parts, const std::string& output) {
  const Request& request = draft.request;
  const Toolkit& toolkit = draft.tools.toolkit;
  Job job{.stage = Stage::Link, .command = {draft.tools.host.path}, .outputs = {output}};
  Words& command = job.command;
  append(command, linkerChoice(draft.tools));
  append(command, request.clangFlags);
  append(command, request.hostFlags);
  if (request.shared) command.push_back("-shared");
  if (request.partialLink) append(command, {"-r", "-nostdlib"});
  append(command, libraryFolderFlags(draft));

  Words words;
  for (const Input& part : parts) {
    if (part.kind == InputKind::Binary) job.inputs.push_back(part.text);
    if (part.kind == InputKind::Binary || part.kind == InputKind::LinkerFlag)
      words.push_back(part.text);
  }
  if (!request.partialLink) append(words, runtimeLibraries(request));
  for (const std::string& word : words) {
    const auto versioned =
        toolkit.versionedLibraries.find(word.substr(std::min<size_t>(2, word.size())));
    const bool renamed = word.starts_with("-l") && versioned != toolkit.versionedLibraries.end();
    command.push_back(renamed ? "-l:" + versioned->second : word);
  }
  if (!request.partialLink)
    for (const std::string& folder : toolkit.runtimeFolders)
      append(command, {"-Xlinker", "-rpath", "-Xlinker", folder});
  append(command, {"-o", output});
  draft.plan.jobs.push_back(job);
}

void planArchive(Draft& draft, const std::vector<Input>& parts, const std::string& destination) {
  const std::string archive = draft.stage(destination);
  draft.addStep("copy-if-present", archive, {destination});
  Job job{Stage::Archive, {draft.tools.archiver, "crsD"}, {archive}, {archive}};
  append(job.command, draft.request.archiverFlags);
  for (const Input& part : parts)
    if (part.kind == InputKind::Binary) job.inputs.push_back(part.text);
  append(job.command, job.inputs);
  draft.plan.jobs.push_back(job);
}

}  // namespace reedcc
