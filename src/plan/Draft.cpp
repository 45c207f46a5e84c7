#include "plan/Draft.h"

#include "support/Error.h"
#include "support/Path.h"

namespace reedcc {

Draft::Draft(const Request& request, const Toolchain& tools, const Workspace& workspace)
    : request(request),
      tools(tools),
      workspace(workspace),
      plan{.notes = request.notes},
      targets(resolveTargets(request, tools, plan.notes)),
      hostFlags(sortHostFlags(request, tools, plan.notes)) {}

std::string Draft::claimBase(const std::string& stem) {
  // NVIDIA's tools split file names at commas and read quotes in them.
  std::string plain = stem;
  for (char& letter : plain)
    if (contains(",\"'\\=", {&letter, 1})) letter = '_';
  std::string name = plain;
  for (size_t count = bases_.size(); !bases_.insert(lowercase(name)).second; ++count)
    name = plain + "_" + std::to_string(count);
  return workspace.intermediates + "/" + name;
}

std::string Draft::stage(const std::string& destination) {
  // The name is kept, because linkers write it into what they make.
  const std::string name =
      destination == "-" ? "output" : fs::path(destination).filename().string();
  plan.products.push_back(
      {workspace.scratch + "/out-" + std::to_string(plan.products.size()) + "/" + name,
       destination});
  return plan.products.back().staged;
}

void Draft::addStep(const Step& step) {
  Words command{tools.self, "step"};
  append(command, argumentsOf(step));
  plan.jobs.push_back({.stage = Stage::BuiltIn,
                       .command = command,
                       .inputs = filesOf(step, FieldRole::Input),
                       .outputs = filesOf(step, FieldRole::Output),
                       .step = step});
}

const std::string& Draft::need(const std::string& program, const std::string& name) const {
  if (program.empty())
    throw Error{.cause = "the CUDA toolkit in " + tools.toolkit.root + " lacks bin/" + name,
                .fix =
                    "run `reedcc toolkit install` and clear CUDA_PATH and CUDA_HOME, or name a "
                    "whole toolkit with --cuda-path "
                    "(the wheels of CUDA 12 serve only for -ptx and -cubin)"};
  return program;
}

}  // namespace reedcc
