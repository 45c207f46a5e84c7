#include "plan/Windows.h"

#include <algorithm>

#include "model/Target.h"
#include "support/Path.h"

namespace reedcc {

using Path = fs::path;

// On Windows nvlink reads its arguments in a code page.
std::string libraryNameForNvlink(const std::string& name) {
  std::string plain;
  for (const unsigned char letter : name)
    plain += letter >= 0x80 || contains(":/,'", std::string(1, char(letter)))
                 ? "_" + std::to_string(letter)
                 : std::string(1, char(letter));
  return plain;
}

std::string windowsOverlay(const Toolchain& tools) { return tools.overlay + "/windows"; }

Words windowsSourceFlags(const Toolchain& tools) {
  if (!isWindows(tools.target)) return {};
  // Both passes get __ELF__ from the GPU's target.
  return {"-isystem", windowsOverlay(tools), "-U__ELF__"};
}

Words windowsDeviceFlags(const Draft& draft) {
  if (!isWindows(draft.tools.target)) return {};
  // The device pass takes the sizes of types from the host's target, but nothing else. It would
  // lay bit-fields out as on Linux, and warn of each dllexport.
  Words flags = {"-mms-bitfields", "-Wno-ignored-attributes"};
  for (const Words* given : {&draft.request.clangFlags, &draft.request.hostFlags})
    for (const std::string& flag : *given) {
      if (flag == "-municode") flags.emplace_back("-DUNICODE");
      if (flag.ends_with("ms-bitfields")) flags.push_back(flag);
    }
  return flags;
}

static bool sharesMingwRuntime(const Request& request) {
  return contains(request.hostFlags, "-shared-libgcc") ||
         contains(request.clangFlags, "-shared-libgcc");
}

std::string windowsLinkWord(const Request& request, const std::string& word) {
  const Words withDlls =
      split("-latomic -lgomp -lpthread -lquadmath -lssp -lstdc++ -lwinpthread", ' ');
  if (sharesMingwRuntime(request) || !contains(withDlls, word)) return word;
  return "-l:lib" + word.substr(2) + ".a";
}

Words windowsLinkFlags(const Draft& draft) {
  if (!isWindows(draft.tools.target)) return {};
  // MinGW's runtime goes into the program, which then needs none of its DLLs. clang does not add
  // the thread library that libstdc++ may be built on.
  Words flags = {"-static-libstdc++", "-static-libgcc", "-l:libwinpthread.a"};
  if (contains(draft.hostFlags.link, "-fopenmp") && !draft.tools.host.openMpHeader.empty())
    flags.emplace_back("-l:libgomp.a");
  if (sharesMingwRuntime(draft.request)) flags = {"-lwinpthread"};
  flags.emplace_back("-Wl,--no-insert-timestamp");
  return flags;
}

std::string windowsProgramName(const Draft& draft, const std::string& name) {
  if (Path(name).has_extension() || name == "/dev/null") return name;
  return name + (draft.request.shared ? ".dll" : ".exe");
}

Words windowsRuntimeLibraries(const Request& request) {
  Words flags;
  if (request.deviceRuntime) flags.emplace_back("-lcudadevrt");
  if (request.runtime != Runtime::None) flags.emplace_back("-lcudart");
  return flags;
}

void planDllPlacement(Draft& draft, const std::string& program) {
  Product& product = *std::ranges::find(draft.plan.products, program, &Product::staged);
  if (product.destination == "/dev/null") {
    product.staged += ".exe";  // clang adds that to a name without an ending.
    return;
  }
  draft.addStep(step::PlaceDlls{.program = program,
                                .dllFolders = draft.tools.toolkit.runtimeFolders,
                                .destination = product.destination});
}

NvlinkInputs planElfStandIns(Draft& draft, const std::vector<Input>& parts,
                             const std::string& base) {
  const std::string folder = base + ".elf";
  const bool readsCoff = draft.tools.toolkit.nvlink.ends_with(".exe");
  NvlinkInputs inputs = {.libraryFlags = {"-L" + folder}};
  for (const Input& part : parts) {
    const std::string ending = lowercase(Path(part.text).extension().string());
    if (part.kind == InputKind::LinkerFlag || contains(Words{".dll", ".def", ".res"}, ending))
      continue;
    if (part.kind != InputKind::Binary || readsCoff) {
      inputs.files.push_back(part.text);
      continue;
    }
    // nvlink drops the device runtime when it is not used, and knows it by its name.
    if (contains(Path(part.text).filename().string(), "cudadevrt")) continue;
    const std::string stem =
        Path(draft.claimBase(Path(part.text).stem().string())).filename().string();
    inputs.files.push_back(folder + "/" + stem +
                           (ending == ".a" || ending == ".lib" ? ".a" : ".o"));
    draft.addStep(step::DeviceCodeAsElf{.input = part.text, .output = inputs.files.back()});
  }
  Words folders = draft.tools.toolkit.libraryFolders;
  append(folders, draft.request.libraryFolders);
  Words names = draft.request.libraries;
  if (draft.request.deviceRuntime) names.emplace_back("cudadevrt");
  for (const std::string& name : names) {
    const std::string plain = libraryNameForNvlink(name);
    if (contains(inputs.libraryFlags, "-l" + plain)) continue;
    inputs.libraryFlags.push_back("-l" + plain);
    inputs.libraryFiles.push_back(folder +
                                  (readsCoff ? "/" + plain + ".lib" : "/lib" + plain + ".a"));
    draft.addStep(step::LibraryForNvlink{
        .library = name, .folders = folders, .output = inputs.libraryFiles.back()});
  }
  return inputs;
}

}  // namespace reedcc
