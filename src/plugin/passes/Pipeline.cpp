// Places reedcc's passes in clang's optimisation pipeline.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "reedcc", "1", [](llvm::PassBuilder&) {}};
}
