#include "passes/loops/Cleanup.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/DeadStoreElimination.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopDeletion.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace reedcc {
namespace {

template <class... Passes>
void runAfterChange(Function& function, FunctionAnalysisManager& analyses, Passes... passes) {
  analyses.invalidate(function, PreservedAnalyses::none());
  FunctionPassManager manager;
  (manager.addPass(std::move(passes)), ...);
  manager.run(function, analyses);
}

}  // namespace

LoopInfo& simplifiedLoops(Function& function, FunctionAnalysisManager& analyses) {
  analyses.invalidate(function, LoopSimplifyPass().run(function, analyses));
  return analyses.getResult<LoopAnalysis>(function);
}

LoopInfo& loopsReadyForCopying(Function& function, FunctionAnalysisManager& analyses) {
  LoopInfo& loops = simplifiedLoops(function, analyses);
  for (Loop* loop : loops)
    formLCSSARecursively(*loop, analyses.getResult<DominatorTreeAnalysis>(function), &loops,
                         &analyses.getResult<ScalarEvolutionAnalysis>(function));
  return loops;
}

void cleanUpAfterHoisting(Function& function, FunctionAnalysisManager& analyses) {
  runAfterChange(function, analyses, InstCombinePass(),
                 createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
}

void cleanUpAfterUnswitching(Function& function, FunctionAnalysisManager& analyses) {
  runAfterChange(function, analyses, SimplifyCFGPass(), InstCombinePass(), SimplifyCFGPass());
  cleanUpAfterHoisting(function, analyses);
}

void cleanUpAfterPromoting(Function& function, FunctionAnalysisManager& analyses) {
  cleanUpAfterUnswitching(function, analyses);
  // A sum in a register may have a closed form.
  runAfterChange(function, analyses,
                 createFunctionToLoopPassAdaptor(IndVarSimplifyPass(/*WidenIndVars=*/false)),
                 createFunctionToLoopPassAdaptor(LoopDeletionPass()));
}

void cleanUpAfterUnrolling(Function& function, FunctionAnalysisManager& analyses) {
  runAfterChange(function, analyses, EarlyCSEPass(), SimplifyCFGPass(), InstCombinePass());
  removeRedundancies(function, analyses);
}

void removeRedundancies(Function& function, FunctionAnalysisManager& analyses) {
  runAfterChange(function, analyses, EarlyCSEPass(/*UseMemorySSA=*/true), DSEPass());
}

}  // namespace reedcc
