#include "passes/tuning/Tuning.h"

#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/DeadStoreElimination.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

using namespace llvm;

namespace reedcc::tuning {
namespace {

bool isDeviceCode(const Function& function) {
  return function.getParent()->getTargetTriple().isNVPTX();
}

// Runs `tune`, and then `cleanUp` on the functions that it changed.
struct TuningPass : PassInfoMixin<TuningPass> {
  using Tune = bool (*)(Function&, FunctionAnalysisManager&);

  explicit TuningPass(Tune tune, FunctionPassManager cleanUp = FunctionPassManager())
      : tune(tune), cleanUp(std::move(cleanUp)) {}

  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    if (!isDeviceCode(function) || !tune(function, analyses)) return PreservedAnalyses::all();
    analyses.invalidate(function, PreservedAnalyses::none());
    cleanUp.run(function, analyses);
    return PreservedAnalyses::none();
  }

  Tune tune;
  FunctionPassManager cleanUp;
};

struct AlignArraysPass : PassInfoMixin<AlignArraysPass> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    if (module.getTargetTriple().isNVPTX()) alignArrays(module);
    return PreservedAnalyses::all();
  }
};

struct InlineWrappersPass : PassInfoMixin<InlineWrappersPass> {
  static PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    if (!module.getTargetTriple().isNVPTX()) return PreservedAnalyses::all();
    // Some of the functions are about to go.
    analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager().clear();
    inlineWrappers(module);
    return PreservedAnalyses::none();
  }
};

struct UnrollFullyPass : PassInfoMixin<UnrollFullyPass> {
  static PreservedAnalyses run(Loop& loop, LoopAnalysisManager&,
                               LoopStandardAnalysisResults& analyses, LPMUpdater&) {
    if (isDeviceCode(*loop.getHeader()->getParent())) unrollFully(loop, analyses.SE, analyses.DT);
    return PreservedAnalyses::all();
  }
};

bool addPreheaders(Function& function, FunctionAnalysisManager& analyses) {
  return !LoopSimplifyPass().run(function, analyses).areAllPreserved();
}

FunctionPassManager afterHoisting() {
  FunctionPassManager passes;
  passes.addPass(InstCombinePass());
  passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
  return passes;
}

FunctionPassManager afterUnrolling() {
  FunctionPassManager passes;
  // Before InstCombine, which would sink a load that only one path seems to need.
  passes.addPass(EarlyCSEPass());
  passes.addPass(SimplifyCFGPass());
  passes.addPass(InstCombinePass());
  passes.addPass(TuningPass(foldLowBits));
  passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  passes.addPass(DSEPass());
  return passes;
}

}  // namespace

void addPasses(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback([](ModulePassManager& passes, OptimizationLevel level) {
    if (level == OptimizationLevel::O0) return;
    passes.addPass(AlignArraysPass());
    passes.addPass(createModuleToFunctionPassAdaptor(TuningPass(markPureAssembly)));
  });
  builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager& passes, OptimizationLevel level, ThinOrFullLTOPhase) {
        if (level == OptimizationLevel::O0) return;
        passes.addPass(InlineWrappersPass());
        passes.addPass(createModuleToFunctionPassAdaptor(TuningPass(formExtrema)));
        passes.addPass(createModuleToFunctionPassAdaptor(TuningPass(flattenChoices)));
      });
  builder.registerPeepholeEPCallback([](FunctionPassManager& passes, OptimizationLevel level) {
    if (level == OptimizationLevel::O0) return;
    passes.addPass(TuningPass(splitIndices));
    passes.addPass(TuningPass(useRotations));
  });
  builder.registerLateLoopOptimizationsEPCallback(
      [](LoopPassManager& passes, OptimizationLevel level) {
        if (level != OptimizationLevel::O0) passes.addPass(UnrollFullyPass());
      });
  builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager& passes, OptimizationLevel level) {
        if (level == OptimizationLevel::O0) return;
        passes.addPass(TuningPass(skipDenormalScaling));
        passes.addPass(TuningPass(addPreheaders));
        passes.addPass(TuningPass(hoistMath));
        passes.addPass(TuningPass(hoistPastSelfTest, afterHoisting()));
        passes.addPass(TuningPass(joinBoundsTests, afterHoisting()));
        passes.addPass(TuningPass(carryValues, afterHoisting()));
        passes.addPass(TuningPass(indexTablesPerThread));
        passes.addPass(TuningPass(unrollInnerLoops, afterUnrolling()));
        passes.addPass(TuningPass(hoistReciprocals));
        passes.addPass(TuningPass(narrowRemainders));
      });
  // Last, so that nothing merges the two versions of a kernel again.
  builder.registerOptimizerLastEPCallback(
      [](ModulePassManager& modulePasses, OptimizationLevel level, ThinOrFullLTOPhase) {
        if (level == OptimizationLevel::O0) return;
        FunctionPassManager passes;
        passes.addPass(TuningPass(nameMatrixSpaces));
        passes.addPass(TuningPass(keepRecurrences));
        passes.addPass(TuningPass(shiftHighHalves));
        passes.addPass(TuningPass(useAbsoluteDifference));
        passes.addPass(TuningPass(loadBeforeSlowMath));
        passes.addPass(TuningPass(specialiseForAlignment));
        modulePasses.addPass(createModuleToFunctionPassAdaptor(std::move(passes)));
      });
}

}  // namespace reedcc::tuning
