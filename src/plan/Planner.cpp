#include "plan/Planner.h"

#include <algorithm>
#include <map>

#include "model/Target.h"
#include "plan/Compile.h"
#include "plan/Link.h"
#include "plan/Windows.h"
#include "support/Error.h"
#include "support/MakeRule.h"
#include "support/Path.h"

namespace reedcc {
namespace {

using Path = fs::path;

std::string stemOf(const std::string& path) { return Path(path).stem().string(); }

bool isSource(InputKind kind) { return kind <= InputKind::C; }

class Planner : Draft {
 public:
  using Draft::Draft;

  Plan make() {
    checkRequest();
    noteNewerToolkit();
    if (request.phase <= Phase::Library || request.deviceLinkOnly)
      combineInputs();
    else
      compileEachInput();
    if (request.dependencies.wanted) writeDependencies();
    if (request.run) {
      plan.programToRun = {(Path(".") / program_).generic_string()};
      append(plan.programToRun, request.runArguments);
    }
    return std::move(plan);
  }

 private:
  void checkRequest() const {
    if (std::ranges::all_of(
            request.inputs,
            [](const Input& input) { return input.kind == InputKind::LinkerFlag; }) &&
        (request.libraries.empty() || !request.deviceLinkOnly))
      throw Error{.cause = "no input files", .fix = "name a source, as in: reedcc app.cu -o app"};
    if (request.run && (request.phase != Phase::Link || request.shared))
      throw Error{.cause = "--run needs a program, and this command links none",
                  .fix = "leave out the option that stops before the link"};
    if (request.deviceLinkOnly && request.phase > Phase::Cubin)
      throw Error{.cause = "-dlink makes an object, a fatbin or a cubin",
                  .fix = "leave out -dlink, or the option that asks for another output"};
    const bool oneCode = targets.size() == 1 && targets[0].realNames.size() <= 1;
    if ((request.phase == Phase::Ptx && targets.size() > 1) ||
        (request.phase == Phase::Cubin && !oneCode))
      throw Error{.cause = "-ptx and -cubin make code for one architecture, and several are named",
                  .fix = "name one, or use -fatbin"};
    if (request.phase == Phase::Cubin && targets[0].realNames.empty())
      throw Error{.cause = "-cubin needs a real architecture",
                  .fix = "use -arch=sm_" + targets[0].virtualName};
  }

  // A later minor version mostly works, so it is not refused as a later major one is.
  void noteNewerToolkit() {
    if (tools.toolkit.major == 13 && tools.toolkit.minor > 5)
      plan.notes.push_back(
          "CUDA " + tools.toolkit.version() +
          " is newer than reedcc was tested with; if its headers fail to compile, run "
          "`reedcc toolkit install`");
  }

  std::string outputNamed(const std::string& defaultName) const {
    if (!request.output.empty()) return request.output;
    return (Path(request.outputFolder) / defaultName).generic_string();
  }

  std::string endingOfPhase() const {
    if (request.phase == Phase::Ptx) return ".ptx";
    if (request.phase == Phase::Cubin) return ".cubin";
    return request.phase == Phase::Fatbin ? ".fatbin" : ".o";
  }

  Unit& addUnit(const Input& input, const std::string& destination) {
    return units_.emplace_back(Unit{input, claimBase(stemOf(input.text)), destination});
  }

  // Whether this phase has anything to do with a file of that kind.
  bool phaseTakes(InputKind kind) const {
    if (kind == InputKind::Cuda) return true;
    if (request.phase == Phase::Object && kind == InputKind::Ptx) return request.relocatable;
    if (request.phase == Phase::Fatbin) return kind == InputKind::Ptx || kind == InputKind::Cubin;
    if (request.phase == Phase::Cubin) return kind == InputKind::Ptx;
    return request.phase != Phase::Ptx && isSource(kind);
  }

  void compileEachInput() {
    std::vector<Input> inputs;
    for (const Input& input : request.inputs) {
      if (phaseTakes(input.kind))
        inputs.push_back(input);
      else if (input.kind == InputKind::Binary)
        plan.notes.push_back(input.text + " is not used, because this command does not link");
      else if (input.kind != InputKind::LinkerFlag)
        throw Error{.cause = input.text + " cannot be made into the output that was asked for",
                    .fix = isSource(input.kind)
                               ? "if it holds CUDA code, add -x cu"
                               : "PTX goes with -cubin, -fatbin, -dc or -dlink; cubins go with "
                                 "-fatbin or -dlink"};
    }
    if (inputs.empty())
      throw Error{.cause = "none of the inputs is a source", .fix = "name a .cu, .cpp or .c file"};
    if (inputs.size() > 1 && !request.output.empty() && request.phase < Phase::SyntaxOnly)
      throw Error{.cause = "-o names one output, and there are several inputs",
                  .fix = "compile them one by one, or use -odir"};
    Words preprocessed;
    for (const Input& input : inputs) compile(input, preprocessed);
    if (request.phase == Phase::Preprocess)
      addStep(step::Concatenate{.inputs = preprocessed,
                                .output = stage(request.output.empty() ? "-" : request.output)});
  }

  void compile(const Input& input, Words& preprocessed) {
    const std::string name = stemOf(input.text) + endingOfPhase();
    const bool writesOwnFile = request.phase < Phase::SyntaxOnly;
    Unit& unit =
        addUnit(input, writesOwnFile ? outputNamed(name)
                                     : (Path(request.outputFolder) / name).generic_string());
    if (request.phase == Phase::Preprocess)
      return planPreprocessing(*this, unit, preprocessed.emplace_back(unit.base + ".ii"));
    if (!writesOwnFile) return planScan(*this, unit);
    const std::string output = stage(unit.destination);
    if (request.phase == Phase::Ptx) return planPtx(*this, unit, output);
    if (request.phase == Phase::Fatbin) return planFatbin(*this, unit, output);
    if (request.phase == Phase::Object) return planObject(*this, unit, output);
    planCubin(*this, unit, targets[0].realNames[0], output);
  }

  // Only what was compiled here without -rdc is known to need no device link.
  bool needsDeviceLink() const {
    if (request.noDeviceLink || request.partialLink) return false;
    if (!request.relocatable && tools.toolkit.nvlink.empty()) return false;
    return request.relocatable || !request.libraries.empty() ||
           std::ranges::any_of(request.inputs, [](const Input& input) {
             return !isSource(input.kind) && input.kind != InputKind::LinkerFlag;
           });
  }

  void combineInputs() {
    const bool archive = request.phase == Phase::Library;
    const std::string destination =
        archive                   ? outputNamed("a.a")
        : request.deviceLinkOnly  ? outputNamed("a_dlink" + endingOfPhase())
        : isWindows(tools.target) ? windowsProgramName(*this, outputNamed("a"))
                                  : outputNamed("a.out");
    std::vector<Input> parts;
    for (const Input& input : request.inputs) {
      if (!isSource(input.kind) && input.kind < InputKind::Binary && !request.relocatable)
        throw Error{.cause = input.text + " is device code, which only a device link can take",
                    .fix = "add -rdc=true, or load it at run time with the driver API"};
      if (!isSource(input.kind) && input.kind != InputKind::Ptx) {
        parts.push_back(input);
        continue;
      }
      Unit& unit = addUnit(input, destination);
      parts.push_back({InputKind::Binary, unit.base + ".o"});
      planObject(*this, unit, parts.back().text);
    }
    const std::string base = claimBase(stemOf(destination) + "_dlink");
    if (request.deviceLinkOnly && !archive)
      return planDeviceLink(*this, parts, base, stage(destination), /*onlyForLinker=*/false);
    if (archive ? request.deviceLinkOnly : needsDeviceLink()) {
      planDeviceLink(*this, parts, base, base + ".o", /*onlyForLinker=*/!archive);
      parts.insert(parts.begin(), {InputKind::Binary, base + ".o"});
    }
    if (archive) return planArchive(*this, parts, destination);
    program_ = destination;
    planHostLink(*this, parts, stage(destination));
  }

  std::string dependencyFileOf(const Unit& unit) const {
    if (!request.dependencies.file.empty()) return request.dependencies.file;
    if (request.phase == Phase::Dependencies) return request.output.empty() ? "-" : request.output;
    if (!request.output.empty())
      return Path(request.output).replace_extension(".d").generic_string();
    return outputNamed(stemOf(unit.input.text) + ".d");
  }

  std::string dependencyTargetOf(const Unit& unit) const {
    Words targets;
    for (const std::string& name : request.dependencies.targets)
      targets.push_back(request.outputFolder.empty() || Path(name).is_absolute()
                            ? name
                            : escapeForMake((Path(request.outputFolder) / "").generic_string()) +
                                  name);
    return targets.empty() ? escapeForMake(unit.destination) : join(targets, " ");
  }

  void writeDependencies() {
    std::map<std::string, Words> rulesByFile;
    for (const Unit& unit : units_) {
      if (unit.dependencyFiles.empty()) continue;
      const std::string rule = unit.base + ".rule.d";
      addStep(step::MergeDependencies{.inputs = unit.dependencyFiles,
                                      .target = dependencyTargetOf(unit),
                                      .phonyTargets = request.dependencies.phonyTargets,
                                      .output = rule});
      rulesByFile[dependencyFileOf(unit)].push_back(rule);
    }
    for (const auto& [file, rules] : rulesByFile)
      addStep(step::Concatenate{.inputs = rules, .output = stage(file)});
  }

  std::vector<Unit> units_;
  std::string program_;
};

}  // namespace

Plan planBuild(const Request& request, const Toolchain& tools, const Workspace& workspace) {
  return Planner(request, tools, workspace).make();
}

}  // namespace reedcc
