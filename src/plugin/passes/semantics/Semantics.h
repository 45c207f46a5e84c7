// The steps that give a program the meaning it has with nvcc. Each file says why its steps exist,
// and Pipeline.cpp when they run.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace reedcc {

// Both sides.
void dropHostReferences(llvm::Module& module);

// Device code.
void applyAnnotations(llvm::Module& module);
void callLibdevice(llvm::Module& module);
void copyBuiltinVariables(llvm::Module& module);
void exposeRestrictToBarriers(llvm::Module& module);
void flushNegations(llvm::Module& module);
void foldApproximations(llvm::Module& module);
void foldConstantMath(llvm::Module& module);
void followCallingConvention(llvm::Module& module);
void lowerConversions(llvm::Module& module);
void lowerDivisions(llvm::Module& module);
void markDivisions(llvm::Module& module);
void readBuiltinVariables(llvm::Module& module);
void readParametersInPlace(llvm::Module& module);
void observeTestedAddresses(llvm::Module& module);
void relaxAtomics(llvm::Module& module);
void removeRestrictMarks(llvm::Module& module);
void scopeAtomics(llvm::Module& module);
void settleLinkage(llvm::Module& module);
void shareConstParameters(llvm::Module& module);
void shareGridConstants(llvm::Module& module);
void sinkBesselProducts(llvm::Module& module);
void spellNamesInAscii(llvm::Module& module);
void testBoolsAgainstZero(llvm::Module& module);
void widenConversions(llvm::Module& module);
void widenCopies(llvm::Module& module);

// Host code.
void fillShadows(llvm::Module& module);
void launchInDefaultStream(llvm::Module& module);
void makeModuleIdUnique(llvm::Module& module);
void nameStubsAsKernels(llvm::Module& module);
void registerAsciiNames(llvm::Module& module);
void registerFirst(llvm::Module& module);
void shareManagedVariables(llvm::Module& module);

bool usesFastIntrinsics();

bool isFromLibdevice(const llvm::Function& function);
// Whether a store goes through the pointer, here or in a function that receives it.
bool isWrittenThrough(const llvm::Argument& parameter);

inline bool isKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

inline bool flushesSubnormals(const llvm::Function& function) {
  return function.getDenormalMode(llvm::APFloat::IEEEsingle()).outputsAreZero();
}

// A list of its own, so that the caller may change the code.
template <class Kind>
std::vector<Kind*> instructionsOf(llvm::Module& module) {
  std::vector<Kind*> found;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
    }
  }
  return found;
}

inline void replace(llvm::Instruction& old, llvm::Value* replacement) {
  old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

}  // namespace reedcc
