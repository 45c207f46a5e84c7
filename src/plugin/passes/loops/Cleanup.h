// LLVM's own passes, as the loop transforms need them before and after their work.
#pragma once

#include "passes/tuning/Queries.h"

namespace reedcc {

// The function's loops, each with a preheader, one latch and exits of its own.
llvm::LoopInfo& simplifiedLoops(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
// The same, in LCSSA form.
llvm::LoopInfo& loopsReadyForCopying(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses);

// These take it that the function has changed, and drop its analyses first.
void cleanUpAfterHoisting(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
void cleanUpAfterUnswitching(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
void cleanUpAfterPromoting(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
void cleanUpAfterUnrolling(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
void removeRedundancies(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

}  // namespace reedcc
