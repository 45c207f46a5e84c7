// Places reedcc's passes in clang's optimisation pipeline.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include "SourceFacts.h"
#include "passes/openmp/OpenMpBridge.h"
#include "passes/semantics/Semantics.h"
#include "passes/tuning/Tuning.h"

namespace reedcc {
namespace {

using Step = void (*)(llvm::Module&);

// Runs the steps for the side being compiled, also where nothing is optimised.
struct Steps : llvm::PassInfoMixin<Steps> {
  Steps(std::vector<Step> device, std::vector<Step> host = {})
      : device(std::move(device)), host(std::move(host)) {}

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    const std::vector<Step>& steps = module.getTargetTriple().isNVPTX() ? device : host;
    if (!SourceFacts::current || steps.empty()) return llvm::PreservedAnalyses::all();
    for (const Step step : steps) step(module);
    return llvm::PreservedAnalyses::none();
  }

  std::vector<Step> device, host;
};

void registerSemantics(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback([&builder](llvm::ModulePassManager& passes, auto) {
    passes.addPass(OpenMpBridge());
    passes.addPass(
        Steps({dropHostReferences, applyAnnotations, settleLinkage, followCallingConvention,
               shareGridConstants, readBuiltinVariables, testBoolsAgainstZero, callLibdevice,
               sinkBesselProducts, markDivisions, widenConversions, scopeAtomics,
               readParametersInPlace, observeTestedAddresses},
              {dropHostReferences, nameStubsAsKernels, launchInDefaultStream, makeModuleIdUnique,
               shareManagedVariables, fillShadows, registerAsciiNames, registerFirst}));
    // Settles libdevice's tests of the flags in what callLibdevice added. The host has no such
    // pass.
    llvm::consumeError(builder.parsePassPipeline(passes, "nvvm-reflect"));
  });
  builder.registerPipelineEarlySimplificationEPCallback(
      [](llvm::ModulePassManager& passes, auto, auto) {
        passes.addPass(Steps({foldConstantMath, exposeRestrictToBarriers}));
      });
  builder.registerOptimizerEarlyEPCallback([](llvm::ModulePassManager& passes, auto, auto) {
    passes.addPass(Steps({readBuiltinVariables, foldApproximations}));
  });
  builder.registerOptimizerLastEPCallback([](llvm::ModulePassManager& passes, auto, auto) {
    passes.addPass(Steps({copyBuiltinVariables, removeRestrictMarks, lowerDivisions,
                          lowerConversions, flushNegations, relaxAtomics, shareConstParameters,
                          widenCopies, spellNamesInAscii}));
  });
}

}  // namespace
}  // namespace reedcc

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "reedcc", "1", [](llvm::PassBuilder& builder) {
            reedcc::registerSemantics(builder);
            reedcc::tuning::addPasses(builder);
          }};
}
