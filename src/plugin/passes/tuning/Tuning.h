// Passes that make kernels faster and leave their results alone. Each has a file of its name.
#pragma once

#include <llvm/IR/PassManager.h>
#include <llvm/Passes/PassBuilder.h>

namespace reedcc::tuning {

void addPasses(llvm::PassBuilder& builder);

// Each returns whether it changed the function.
bool markPureAssembly(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool flattenChoices(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool formExtrema(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool splitIndices(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool useRotations(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool indexTablesPerThread(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool hoistMath(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool hoistPastSelfTest(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool joinBoundsTests(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool carryValues(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool foldLowBits(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool narrowRemainders(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool unrollInnerLoops(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool hoistReciprocals(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool skipDenormalScaling(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool useAbsoluteDifference(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool keepRecurrences(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool shiftHighHalves(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool nameMatrixSpaces(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool loadBeforeSlowMath(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
bool specialiseForAlignment(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

void alignArrays(llvm::Module& module);
void inlineWrappers(llvm::Module& module);

// Only marks the loop; LLVM's unroller does the rest.
void unrollFully(llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                 const llvm::DominatorTree& dominators);

}  // namespace reedcc::tuning
