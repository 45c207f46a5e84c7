#include "export/FromCommandLine.h"

#include "discover/Discover.h"
#include "export/SortFlags.h"
#include "options/ArgumentReader.h"
#include "options/NvccArguments.h"
#include "options/OptionsFiles.h"
#include "os/Files.h"
#include "plan/Planner.h"
#include "run/Preflight.h"
#include "support/Error.h"

namespace reedcc {
namespace {

void checkExportable(const Request& request) {
  if (request.inputs.empty())
    throw Error{.cause = "there is no build to export",
                .fix =
                    "give the sources and flags, as in `reedcc export make main.cu -o app`, "
                    "or --from BUILD_DIR for a CMake build"};
  if (request.phase >= Phase::SyntaxOnly || request.deviceLinkOnly || request.partialLink ||
      request.query != Query::None)
    throw Error{.cause = "this command is one step of a build, and cannot be exported",
                .fix = "give the command that makes the program or library from its sources"};
  for (const Input& input : request.inputs)
    if (input.text == "-")
      throw Error{.cause = "standard input cannot be exported", .fix = "save it as a file"};
}

std::string flagOf(Phase phase) {
  if (phase == Phase::Object) return "-c";
  return phase == Phase::Ptx ? "-ptx" : phase == Phase::Cubin ? "-cubin" : "-fatbin";
}

}  // namespace

Project projectFromCommandLine(const Words& arguments, const std::string& folder) {
  const Words words = expandOptionsFiles(arguments);
  Request request = parseNvccArguments(words);
  checkExportable(request);
  request.dependencies = {};
  const PathRebaser rebase{fs::current_path().generic_string(), folder};
  Plan plan = planBuild(request, discoverToolchain(request), {rebase.base, "", ""});
  // Notes for coverage come with the objects, and are no goals.
  std::erase_if(plan.products,
                [](const Product& product) { return product.destination.ends_with(".gcno"); });
  checkFiles(request, {});  // Only the inputs: the Makefile makes the folders of its outputs.

  const SortedFlags sorted = sortFlags(words, Syntax::Nvcc, rebase);
  Project project{.folder = folder,
                  .name = fs::path(folder).filename().string(),
                  .target = sorted.target,
                  .runArguments = request.runArguments};
  std::vector<Source> sources;
  for (const auto& [kind, path] : sorted.sources)
    sources.push_back({path, kind, sorted.architecture, sorted.flags});
  for (const Product& product : plan.products)
    if (kindOfFile(product.destination).value_or(InputKind::Binary) <= InputKind::C)
      throw Error{.cause = "the output " + product.destination + " has the name of a source file",
                  .fix = "put the output's own name after -o"};
  if (request.phase > Phase::Library) {
    for (size_t index = 0; index < sources.size(); ++index)
      project.outputs.push_back({.kind = OutputKind::Translation,
                                 .path = rebase(plan.products.at(index).destination),
                                 .sources = {sources[index]},
                                 .flags = {flagOf(request.phase)}});
    return project;
  }
  project.outputs = {{.kind = request.phase == Phase::Library ? OutputKind::StaticLibrary
                              : request.shared                ? OutputKind::SharedLibrary
                                                              : OutputKind::Program,
                      .path = rebase(plan.products.front().destination),
                      .sources = sources,
                      .architecture = sorted.architecture,
                      .flags = sorted.flags,
                      .link = sorted.link}};
  return project;
}

}  // namespace reedcc
