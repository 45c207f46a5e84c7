#include <iostream>
#include <sstream>

#include "cli/BuildSystems.h"
#include "cli/Commands.h"
#include "cli/Queries.h"
#include "discover/Discover.h"
#include "discover/FindCompilers.h"
#include "discover/SourceDigest.h"
#include "model/Target.h"
#include "options/ClangArguments.h"
#include "options/NvccArguments.h"
#include "options/OptionsFiles.h"
#include "os/Environment.h"
#include "os/Files.h"
#include "os/Process.h"
#include "plan/Planner.h"
#include "run/Preflight.h"
#include "run/ProtectHeaders.h"
#include "run/Runner.h"
#include "support/Error.h"

namespace reedcc {
namespace {

// A setting for the jobs, which the program of --run must not inherit.
class ScopedVariable {
 public:
  ScopedVariable(const std::string& name, const std::string& value)
      : name_(name), before_(os::environment(name)) {
    os::setEnvironment(name, value);
  }
  ~ScopedVariable() { os::setEnvironment(name_, before_); }

 private:
  std::string name_, before_;
};

// clang and ptxas run faster on huge pages, with more freed blocks at hand, and with a heap that
// grows in large steps. The user's own settings come last, and so win. glibc 2.39 warns of an empty
// one.
std::string allocatorSettings() {
  Words settings{"glibc.malloc.hugetlb=1", "glibc.malloc.tcache_count=1000",
                 "glibc.malloc.top_pad=0x1000000", "glibc.malloc.mmap_threshold=0x2000000"};
  append(settings, split(os::environment("GLIBC_TUNABLES"), ':'));
  return join(settings, ":");
}

std::string scratchParent(const Request& request) {
  if (!request.scratchBesideOutput) return {};
  return fs::absolute(request.output.empty() ? fs::path(request.outputFolder) / "output"
                                             : fs::path(request.output))
      .parent_path()
      .generic_string();
}

Workspace workspaceFor(const Request& request, const std::string& scratch) {
  const std::string kept = request.keepFolder.empty() ? "." : request.keepFolder;
  if (request.keep && !request.dryRun && !os::isFolder(kept))
    throw Error{.cause = "--keep-dir names " + kept + ", which is no folder", .fix = "create it"};
  Workspace workspace{fs::current_path().generic_string(), scratch, request.keep ? kept : scratch};
  for (const Input& input : request.inputs)
    if (request.relocatable && request.phase <= Phase::Ptx &&
        (input.kind == InputKind::Cuda || input.kind == InputKind::Ptx) && os::isFile(input.text))
      workspace.sourceDigests[input.text] = sourceDigest(input.text, request);
  return workspace;
}

// Several passes must read the source, and standard input can be read only once.
void saveStandardInput(Request& request, const std::string& scratch) {
  for (Input& input : request.inputs) {
    if (input.text != "-" || input.kind == InputKind::LinkerFlag) continue;
    std::ostringstream text;
    text << std::cin.rdbuf();
    input.text = scratch + "/stdin";
    os::writeFile(input.text, text.str());
    request.includeFolders.insert(request.includeFolders.begin(), ".");
  }
}

// Returns the exit code, and the program that --run is to start once all is cleaned up.
std::pair<int, Words> build(Request& request, const Toolchain& tools) {
  os::deferInterrupts();
  if (isWindows(os::nativeTarget) && lowercase(request.output) == "nul")
    request.output = "/dev/null";
  const os::TemporaryFolder scratch(scratchParent(request));
  saveStandardInput(request, scratch.path());
  const Workspace workspace = workspaceFor(request, scratch.path());
  const Plan plan = planBuild(request, tools, workspace);
  if (!request.noWarnings)
    for (const std::string& note : plan.notes) std::cerr << "reedcc: note: " << note << "\n";
  if (request.dryRun || request.verbose) std::cerr << describeSettings(request, tools);
  if (request.dryRun) {
    std::cerr << print(plan);
    return {0, {}};
  }
  checkFiles(request, plan);
  protectHeaders(request, tools, workspace, plan);
  // What the tools leave behind when they are interrupted goes with the scratch folder.
  const ScopedVariable temporaries(os::temporaryFolderVariable, scratch.path());
  const ScopedVariable allocator("GLIBC_TUNABLES", allocatorSettings());
  return {runPlan(plan, {request.threads, request.verbose, request.timeFile}), plan.programToRun};
}

int serve(const Words& arguments, Request request) {
  adaptToCMake(arguments, request);
  if (request.query == Query::HostCompiler) {
    Words command{findHostCompiler(chosenHostCompiler(request), findClang()).path};
    append(command, request.hostFlags);
    os::becomeProcess(command);
  }
  if (request.query != Query::None) {
    std::cout << answerQuery(request);
    return 0;
  }
  const auto [exitCode, program] = build(request, discoverToolchain(request));
  os::endIfInterrupted();
  if (exitCode == 0 && !program.empty()) os::becomeProcess(program);
  return exitCode;
}

}  // namespace

int compileAsNvcc(const Words& arguments) {
  if (const auto exitCode = answerBuildSystem(arguments)) return *exitCode;
  return serve(arguments, parseNvccArguments(expandOptionsFiles(withEnvironmentFlags(arguments))));
}

int compileAsClang(const Words& arguments) {
  if (isCMakeQuestion(arguments)) return compileAsNvcc(arguments);
  if (const Words expanded = expandOptionsFiles(arguments); concernsCuda(expanded))
    return serve(arguments, parseClangArguments(expanded));
  Words command{findClang()};
  append(command, arguments);
  os::becomeProcess(command);
}

}  // namespace reedcc
