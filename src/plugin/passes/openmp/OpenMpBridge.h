#pragma once

#include <llvm/IR/PassManager.h>

namespace reedcc {

// Completes overlay/reedcc/openmp/bridge.h, which puts clang's OpenMP code on GCC's runtime.
struct OpenMpBridge : llvm::PassInfoMixin<OpenMpBridge> {
  static bool isRequired() { return true; }
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&);
};

}  // namespace reedcc
