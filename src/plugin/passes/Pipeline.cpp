// Makes each row of PassRegistry.def a pass that opt knows, and gives it its places in LLVM's
// pipeline.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

#include "Interface.h"
#include "passes/BackEnd.h"
#include "passes/Utilities.h"
#include "passes/linking/LinkModules.h"

namespace reedcc {
namespace {

llvm::cl::list<std::string> disabledPasses(plugin::option::disable, llvm::cl::CommaSeparated,
                                           llvm::cl::desc("Passes to leave out, or `tuning`"));

enum Kind { Required, Safeguard, Tuning };
enum Side { Host = 1, Device = 2, Both = Host | Device };
enum Place {
  PipelineStart = 1 << 0,
  EarlySimplification = 1 << 1,
  AfterInlining = 1 << 2,
  Peephole = 1 << 3,
  LateLoop = 1 << 4,
  OptimizerEarly = 1 << 5,
  VectorizerStart = 1 << 6,
  OptimizerLast = 1 << 7,
  // Instead of PipelineStart, which the linked modules have been through.
  LinkTime = 1 << 8,
  // See BackEnd.h.
  BackEnd = 1 << 9,
  Vectorized = 1 << 10,
};

struct Row {
  const char* name;
  Kind kind;
  Side side;
  int places;

  bool isDisabled() const {
    return llvm::is_contained(disabledPasses, llvm::StringRef(name).split('-').second) ||
           (kind == Tuning && llvm::is_contained(disabledPasses, plugin::allTuningPasses));
  }

  bool appliesTo(const llvm::Module& module) const {
    return (side & (module.getTargetTriple().isNVPTX() ? Device : Host)) != 0;
  }

  bool appliesTo(const llvm::Function& function) const {
    return appliesTo(*function.getParent()) && (kind == Required || !function.hasOptNone()) &&
           (kind != Tuning || !function.hasFnAttribute(untunedAttribute));
  }
};

// LLVM names a pass, and decides whether bisection may skip it, by its type.
template <const Row& row>
struct Named : llvm::PassInfoMixin<Named<row>> {
  static llvm::StringRef name() { return row.name; }
  static bool isRequired() { return row.kind != Tuning; }
  void printPipeline(llvm::raw_ostream& out, llvm::function_ref<llvm::StringRef(llvm::StringRef)>) {
    out << row.name;
  }
};

template <const Row& row, auto transform>
struct OnModule : Named<row> {
  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
    if (!row.appliesTo(module)) return llvm::PreservedAnalyses::all();
    // The transform may erase functions, whose analyses must not outlive them.
    analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager().clear();
    Changes changes(row.name, module);
    transform(module, changes);
    return changes.any() ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
  }
};

template <const Row& row, auto transform>
struct OnFunction : Named<row> {
  llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    Changes changes(row.name, *function.getParent());
    if (row.appliesTo(function)) transform(function, analyses, changes);
    return changes.any() ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
  }
};

// A loop pass must keep LLVM's standard loop analyses up to date.
template <const Row& row, auto transform>
struct OnLoop : Named<row> {
  llvm::PreservedAnalyses run(llvm::Loop& loop, llvm::LoopAnalysisManager&,
                              llvm::LoopStandardAnalysisResults& analyses, llvm::LPMUpdater&) {
    const llvm::Function& function = *loop.getHeader()->getParent();
    Changes changes(row.name, *function.getParent());
    if (row.appliesTo(function)) transform(loop, analyses, changes);
    return changes.any() ? llvm::getLoopPassPreservedAnalyses() : llvm::PreservedAnalyses::all();
  }
};

template <const Row& row, auto transform>
void add(llvm::ModulePassManager& passes, OnModule<row, transform> pass) {
  passes.addPass(std::move(pass));
}

template <const Row& row, auto transform>
void add(llvm::ModulePassManager& passes, OnFunction<row, transform> pass) {
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(pass)));
}

template <const Row& row, auto transform>
void add(llvm::FunctionPassManager& passes, OnFunction<row, transform> pass) {
  passes.addPass(std::move(pass));
}

template <const Row& row, auto transform>
void add(llvm::LoopPassManager& passes, OnLoop<row, transform> pass) {
  passes.addPass(std::move(pass));
}

// Calls `visit(row, pass)` for each row.
void forEachRow(auto visit) {
#define VISIT(Scope, name, function, kind, side, places, summary)         \
  static constexpr Row function##Row{"reedcc-" name, kind, side, places}; \
  visit(function##Row, Scope<function##Row, function>());
#define MODULE_PASS(...) VISIT(OnModule, __VA_ARGS__)
#define FUNCTION_PASS(...) VISIT(OnFunction, __VA_ARGS__)
#define LOOP_PASS(...) VISIT(OnLoop, __VA_ARGS__)
#include "PassRegistry.def"
#undef VISIT
}

// For each of LLVM's pass managers, what adds the row's pass to it. Null where it does not fit.
struct Entry {
  const Row* row;
  std::tuple<void (*)(llvm::ModulePassManager&), void (*)(llvm::FunctionPassManager&),
             void (*)(llvm::LoopPassManager&)>
      adders;
};

template <class Manager, class Pass>
constexpr void (*adderOf())(Manager&) {
  if constexpr (requires(Manager& passes) { add(passes, Pass()); })
    return [](Manager& passes) { add(passes, Pass()); };
  return nullptr;
}

std::vector<Entry> listEntries() {
  std::vector<Entry> entries;
  forEachRow([&]<class Pass>(const Row& row, Pass) {
    entries.push_back(
        {&row,
         {adderOf<llvm::ModulePassManager, Pass>(), adderOf<llvm::FunctionPassManager, Pass>(),
          adderOf<llvm::LoopPassManager, Pass>()}});
  });
  return entries;
}

const std::vector<Entry> entries = listEntries();

template <class Manager>
void addRowsAt(Place place, Manager& passes, llvm::OptimizationLevel level) {
  for (const auto& [row, adders] : entries) {
    if ((row->places & place) == 0 || row->isDisabled() ||
        (row->kind != Required && level == llvm::OptimizationLevel::O0))
      continue;
    const auto adder = std::get<void (*)(Manager&)>(adders);
    if (adder == nullptr)
      llvm::reportFatalInternalError(llvm::Twine(row->name) + " cannot run at one of its places");
    adder(passes);
  }
}

template <Place place, class Manager>
auto rowsAt() {
  return [](Manager& passes, llvm::OptimizationLevel level, auto...) {
    addRowsAt(place, passes, level);
  };
}

template <class Manager>
bool addRowNamed(llvm::StringRef name, Manager& passes,
                 llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
  for (const auto& [row, adders] : entries) {
    const auto adder = std::get<void (*)(Manager&)>(adders);
    if (name != row->name || adder == nullptr) continue;
    if (!row->isDisabled()) adder(passes);
    return true;
  }
  return false;
}

void registerPasses(llvm::PassBuilder& builder) {
  using llvm::FunctionPassManager, llvm::LoopPassManager, llvm::ModulePassManager;
  builder.registerPipelineParsingCallback(addRowNamed<ModulePassManager>);
  builder.registerPipelineParsingCallback(addRowNamed<FunctionPassManager>);
  builder.registerPipelineParsingCallback(addRowNamed<LoopPassManager>);

  builder.registerPipelineStartEPCallback([&builder](ModulePassManager& passes, auto level) {
    addRowsAt(isLinkTime() ? LinkTime : PipelineStart, passes, level);
    // Settles libdevice's tests of the flags in what call-libdevice added. The host has no such
    // pass.
    llvm::consumeError(builder.parsePassPipeline(passes, "nvvm-reflect"));
  });
  builder.registerPipelineEarlySimplificationEPCallback(
      rowsAt<EarlySimplification, ModulePassManager>());
  builder.registerCGSCCOptimizerLateEPCallback([](llvm::CGSCCPassManager& passes, auto level) {
    if (level == llvm::OptimizationLevel::O0) return;
    FunctionPassManager afterInlining;
    addRowsAt(AfterInlining, afterInlining, level);
    passes.addPass(llvm::createCGSCCToFunctionPassAdaptor(std::move(afterInlining)));
  });
  builder.registerPeepholeEPCallback(rowsAt<Peephole, FunctionPassManager>());
  builder.registerLateLoopOptimizationsEPCallback(rowsAt<LateLoop, LoopPassManager>());
  builder.registerOptimizerEarlyEPCallback(rowsAt<OptimizerEarly, ModulePassManager>());
  builder.registerVectorizerStartEPCallback(rowsAt<VectorizerStart, FunctionPassManager>());
  builder.registerOptimizerLastEPCallback(rowsAt<OptimizerLast, ModulePassManager>());
}

}  // namespace

void addBackEndRows(llvm::FunctionPassManager& passes) {
  addRowsAt(BackEnd, passes, llvm::OptimizationLevel::O2);
}

void addVectorizedRows(llvm::FunctionPassManager& passes) {
  addRowsAt(Vectorized, passes, llvm::OptimizationLevel::O2);
}

}  // namespace reedcc

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "reedcc", "1", reedcc::registerPasses};
}
