#include "plan/DeviceCode.h"

#include "plan/SourceFlags.h"

namespace reedcc {
namespace {

// These only save time, so a ptxas that is too old for one does without it.
void addIfKnown(Words& flags, const Draft& draft, const std::string& option,
                const std::string& value) {
  if (!value.empty() && contains(draft.tools.toolkit.ptxasOptions, option))
    flags.push_back(option + "=" + value);
}

// NVIDIA's driver passes these to its own ptxas too, when it compiles the embedded PTX.
Words jitFlags(const Draft& draft) {
  const Request& request = draft.request;
  Words flags;
  if (request.relocatable) flags.push_back("--compile-only");
  if (request.deviceDebug && !request.optimizeDebugged)
    append(flags, {"-g", "--dont-merge-basicblocks", "--return-at-end"});
  else if (request.lineInfo || request.deviceDebug)
    flags.push_back("--generate-line-info");
  if (!request.floatingPoint.fuseMultiplyAdd) append(flags, {"--fmad", "false"});
  addIfKnown(flags, draft, "--split-compile", request.splitCompile);
  append(flags, request.ptxasFlags);
  return flags;
}

Words ptxasFlags(const Draft& draft) {
  const Request& request = draft.request;
  Words flags = request.offlinePtxasFlags;
  if (request.noWarnings) flags.push_back("--disable-warnings");
  if (request.warningsAreErrors) flags.push_back("--warning-as-error");
  addIfKnown(flags, draft, "--Ofast-compile", request.fastCompile);
  append(flags, jitFlags(draft));
  return flags;
}

}  // namespace

Words ptxasCodeFlags(const Draft& draft) {
  Words flags = ptxasFlags(draft);
  std::erase(flags, "--compile-only");
  return flags;
}

void planLabelledPtx(Draft& draft, const std::string& virtualName, const std::string& base,
                     const std::string& ptx,
                     const std::function<void(const std::string&)>& addClang) {
  const Toolkit& toolkit = draft.tools.toolkit;
  const int version = toolkitPtxVersion(toolkit);
  if (clangArchitecture(virtualName) == virtualName && version == clangPtxVersion(toolkit))
    return addClang(ptx);
  const std::string plain = base + ".compute_" + virtualName + ".clang.ptx";
  addClang(plain);
  draft.addStep(
      step::RelabelPtx{.input = plain,
                       .version = std::to_string(version / 10) + "." + std::to_string(version % 10),
                       .target = "sm_" + virtualName,
                       .output = ptx});
}

void planPtxas(Draft& draft, const Unit& unit, const std::string& ptx,
               const std::string& architecture, const std::string& cubin) {
  Words command{draft.tools.toolkit.ptxas, "-arch=sm_" + architecture, "-m64"};
  append(command, ptxasFlags(draft));
  append(command, {ptx, "-o", cubin});
  draft.plan.jobs.push_back(
      {Stage::Ptxas, command, {ptx}, {cubin}, unit.input.text, "sm_" + architecture});
}

void planFatbinary(Draft& draft, const std::vector<Image>& images, const std::string& fatbin,
                   bool linked) {
  const Request& request = draft.request;
  Job job{Stage::Fatbinary,
          {draft.need(draft.tools.toolkit.fatbinary, "fatbinary"), "-64", "--create=" + fatbin},
          {},
          {fatbin}};
  if (linked)
    job.command.push_back("-link");
  else if (const Words flags = jitFlags(draft); !flags.empty())
    job.command.push_back("--cmdline=" + join(flags, " ") + " ");
  if (!linked && request.relocatable) job.command.push_back("--device-c");
  if (request.deviceDebug) job.command.push_back("-g");
  append(job.command, request.fatbinaryFlags);
  for (const Image& image : images) {
    const std::string quote = contains(image.file, ",") ? "\"" : "";
    job.command.push_back(std::string("--image3=kind=") + (image.isPtx ? "ptx" : "elf") +
                          ",sm=" + image.architecture + ",file=" + quote + image.file + quote);
    job.inputs.push_back(image.file);
  }
  draft.plan.jobs.push_back(job);
}

}  // namespace reedcc
