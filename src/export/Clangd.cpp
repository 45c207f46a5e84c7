#include "export/Clangd.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "discover/Discover.h"
#include "export/SortFlags.h"
#include "options/ArgumentReader.h"
#include "options/NvccArguments.h"
#include "os/Files.h"
#include "plan/Planner.h"
#include "support/Error.h"

namespace reedcc {
namespace {

using Json = nlohmann::ordered_json;

// The host pass reads kernels too, and unlike the device pass it checks all of the host code.
Words clangCommand(const Project& project, const Source& source) {
  Words arguments = source.flags;
  if (source.kind == InputKind::Cuda) append(arguments, source.architecture);
  if (!project.target.empty()) arguments.push_back("--target=" + project.target);
  append(arguments, languageFlags(source));
  arguments.push_back(source.path);
  Request request = parseNvccArguments(arguments);
  request.phase = Phase::SyntaxOnly;
  request.hostOnly = true;
  if (!request.cudaPath.empty())
    request.cudaPath = PathRebaser{project.folder}.absolute(request.cudaPath);
  Toolchain tools = discoverToolchain(request);
  tools.host = {.path = tools.clang, .libraryFlags = tools.host.libraryFlags};

  const Plan plan = planBuild(request, tools, {project.folder, "", ""});
  const auto reads = [](const Job& job) {
    return job.stage == Stage::HostPass || job.stage == Stage::HostCompiler;
  };
  Words command;
  for (const std::string& word : std::ranges::find_if(plan.jobs, reads)->command)
    if (!startsWithAny(word, {"-fplugin", "-fpass-plugin", "-cuid=", "-fsyntax-only"}))
      command.push_back(word);
  command.insert(command.end() - 1, "-c");
  return command;
}

// A header has no command of its own. clangd lends it that of some source near it, which may be
// plain C++, so these flags turn any such command into one for CUDA.
Words flagsForCudaHeaders(const Project& project) {
  Source model{.path = "header.cu"};
  for (const Output& output : project.outputs)
    for (const Source& source : output.sources) {
      if (model.architecture.empty()) model.architecture = source.architecture;
      for (const std::string& flag : source.flags)
        if (flag.starts_with("--cuda-path=")) model.flags = {flag};
    }
  const Words command = clangCommand(project, model);
  Words flags{"-Wno-pragma-once-outside-header"};
  for (size_t at = 1; at + 2 < command.size(); ++at) {
    const std::string& word = command[at];
    // The lent command has the toolkit's folders, and the overlay must come before them.
    if (word == "-isystem" && !isWithin(command[at + 1], installPrefix() + "/share"))
      append(flags, {word, command[++at]});
    else if (word == "-isystem")
      flags.push_back("-I" + command[++at]);
    else if (!word.starts_with("-std=") && !contains(word, "__CUDA_ARCH_LIST__"))
      flags.push_back(word);
  }
  return flags;
}

std::string clangdSettings(const Project& project) {
  std::string text =
      "# Written by `reedcc export`. It names folders of this machine.\n"
      "CompileFlags:\n  CompilationDatabase: .\n"
      "---\n"
      "If:\n  PathMatch: .*\\.[cC][uU][hH]?\n"
      "Diagnostics:\n"
      "  UnusedIncludes: None\n"
      "  # reedcc accepts these through its plugin, which clangd does not load.\n"
      "  Suppress: [shared_var_init, cuda_extern_shared, missing_dependent_template_keyword,\n"
      "             cuda_ovl_target]\n"
      "CompileFlags:\n  Add:\n";
  for (const std::string& flag : flagsForCudaHeaders(project))
    text += "    - " + Json(flag).dump() + "\n";
  return text;
}

}  // namespace

FileTexts clangdFiles(const Project& project) {
  Json entries = Json::array();
  std::set<std::string> seen;
  for (const Output& output : project.outputs)
    for (const Source& source : output.sources)
      if (source.kind <= InputKind::C && seen.insert(source.path).second)
        entries.push_back(
            {{"directory", project.folder},
             {"file", (fs::path(project.folder) / source.path).lexically_normal().generic_string()},
             {"arguments", clangCommand(project, source)}});
  return {{"compile_commands.json", entries.dump(2) + "\n"}, {".clangd", clangdSettings(project)}};
}

}  // namespace reedcc
