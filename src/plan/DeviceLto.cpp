#include "plan/DeviceLto.h"

#include <algorithm>
#include <utility>

#include "model/Target.h"
#include "plan/DeviceCode.h"
#include "plan/Link.h"
#include "plan/SemanticFlags.h"
#include "plan/SourceFlags.h"
#include "plugin/Interface.h"

namespace reedcc {
namespace {

// They are the same for every architecture.
Words llvmOptionsOf(const Draft& draft) {
  Words flags = cudaPassFlags(draft, Side::Device, draft.targets.front());
  if (!draft.request.disabledPasses.empty())
    append(flags, passOption(plugin::option::disable, join(draft.request.disabledPasses, ",")));
  Words options;
  for (size_t index = 1; index < flags.size(); ++index)
    if (flags[index - 1] == "-mllvm") options.push_back(flags[index]);
  // It is in the bitcode, but tells apart modules that cannot be compiled as one.
  options.push_back(std::string("-nvvm-reflect-add=__CUDA_FTZ=") +
                    (draft.request.floatingPoint.flushToZero ? "1" : "0"));
  return options;
}

// The flags are those that clang's driver gives the device side of CUDA.
void addCompilation(Draft& draft, const std::string& options, const std::string& real,
                    const std::string& base) {
  const Toolchain& tools = draft.tools;
  planLabelledPtx(draft, real, base, base + ".ptx", [&](const std::string& ptx) {
    Words command{tools.clang, "-cc1", "-load", tools.passes, "-fpass-plugin=" + tools.passes};
    append(command,
           split("-triple nvptx64-nvidia-cuda -O3 -S -Wno-override-module -ffp-contract=off "
                 "-fno-verbose-asm -no-integrated-as -fno-dwarf-directory-asm "
                 "-disable-llvm-verifier -mllvm -enable-memcpyopt-without-libcalls",
                 ' '));
    append(command, {"-target-feature", "+ptx" + std::to_string(clangPtxVersion(tools.toolkit)),
                     "@" + options, "-o", ptx, draft.ownFile("device_link/empty.ll")});
    draft.plan.jobs.push_back({Stage::DevicePass, command, {options}, {ptx}, "", "sm_" + real});
  });
}

}  // namespace

bool savesBitcode(const Draft& draft) {
  const Request& request = draft.request;
  const auto namesLto = [](const CodeRequest& request) {
    return std::ranges::any_of(request.codes,
                               [](const auto& code) { return code.starts_with("lto_"); });
  };
  // Under -flto the host's object has no sections yet.
  const bool hasSections = std::ranges::none_of(request.clangFlags, asksForLto) &&
                           std::ranges::none_of(draft.hostFlags.hostPass, asksForLto);
  return request.relocatable && !request.deviceDebug && !request.hostOnly && hasSections &&
         (request.deviceLto || namesLto(request.mainCode) ||
          std::ranges::any_of(request.generatedCodes, namesLto));
}

std::string bitcodeFileOf(const Unit& unit, const DeviceTarget& target) {
  return unit.base + ".compute_" + target.virtualName + ".bc";
}

void planBitcodeEmbedding(Draft& draft, const Unit& unit, const std::string& object,
                          const std::string& output) {
  step::EmbedBitcode embed{.object = object,
                           .llvmOptions = llvmOptionsOf(draft),
                           .ptxasFlags = ptxasCodeFlags(draft),
                           .output = output};
  for (const DeviceTarget& target : draft.targets) {
    embed.bitcode.push_back(bitcodeFileOf(unit, target));
    embed.architectures.push_back(target.virtualName);
  }
  draft.addStep(embed);
}

NvlinkInputs planLinkTimeCompilation(Draft& draft, const std::vector<Input>& parts,
                                     const std::string& moduleList, const std::string& real,
                                     const std::string& base) {
  const Request& request = draft.request;
  const Toolkit& toolkit = draft.tools.toolkit;
  step::CollectBitcode collect{.libraries = request.libraries,
                               .folders = libraryFoldersOf(draft),
                               .forWindows = isWindows(draft.tools.target),
                               .moduleList = moduleList,
                               .architecture = real,
                               .clangOptions = base + ".clang.rsp",
                               .ptxasOptions = base + ".ptxas.rsp",
                               .rest = base + (toolkit.nvlink.ends_with(".exe") ? ".lib" : ".a")};
  if (request.deviceRuntime) collect.libraries.emplace_back("cudadevrt");
  NvlinkInputs inputs{.files = {base + ".cubin", collect.rest}};
  for (const Input& part : parts) {
    if (part.kind == InputKind::LinkerFlag || isSharedLibrary(part.text)) continue;
    collect.hasBareCode |= part.kind != InputKind::Binary;
    (part.kind == InputKind::Binary ? collect.inputs : inputs.files).push_back(part.text);
  }
  draft.addStep(collect);
  addCompilation(draft, collect.clangOptions, real, base);

  Job ptxas{.stage = Stage::Ptxas,
            .command = {toolkit.ptxas, "-arch=sm_" + real, "-m64", "--options-file",
                        collect.ptxasOptions},
            .inputs = {base + ".ptx", collect.ptxasOptions},
            .outputs = {base + ".cubin"},
            .architecture = "sm_" + real};
  append(ptxas.command, ptxasCodeFlags(draft));
  append(ptxas.command, {ptxas.inputs.front(), "-o", ptxas.outputs.front()});
  std::vector<Job> planned = std::exchange(draft.plan.jobs, {});
  addCompilation(draft, collect.clangOptions, real, base + ".trial");
  ptxas.recompilation = std::exchange(draft.plan.jobs, std::move(planned));
  draft.plan.jobs.push_back(ptxas);
  return inputs;
}

}  // namespace reedcc
