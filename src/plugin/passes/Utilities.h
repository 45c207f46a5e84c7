// What passes of every kind ask and do.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "passes/Passes.h"

namespace reedcc {

inline bool isKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

inline bool isFromLibdevice(const llvm::Function& function) {
  return function.getName().starts_with("__nv_") || function.getName().starts_with("__internal_");
}

inline bool flushesSubnormals(const llvm::Function& function) {
  return function.getDenormalMode(llvm::APFloat::IEEEsingle()).outputsAreZero();
}

// The attribute of a function that no tuning pass may change.
inline constexpr char untunedAttribute[] = "reedcc-untuned";
// Metadata on an atomic operation that will be relaxed once the optimiser is done.
inline constexpr char relaxedMark[] = "reedcc.relaxed";
// Metadata on the loads of a square window, whose longest groups of copies seldom run.
inline constexpr char windowMark[] = "reedcc.window";

inline const llvm::InlineAsm* inlineAsmOf(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
  return call ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
}

inline bool isAsmWith(const llvm::Value& value, llvm::StringRef text) {
  const llvm::InlineAsm* assembly = inlineAsmOf(value);
  return assembly != nullptr && assembly->getAsmString().contains(text);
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

// Moves `instruction` to a place where it runs on more paths.
inline void speculateBefore(llvm::Instruction& instruction, llvm::Instruction& place) {
  instruction.moveBefore(place.getIterator());
  instruction.dropUBImplyingAttrsAndMetadata();
  instruction.updateLocationAfterHoist();
}

// Leaves out the functions that are recursive.
std::vector<llvm::Function*> calleesFirst(llvm::Module& module);

// Emits inline PTX whose result follows from its operands alone.
llvm::CallInst* callPureAsm(llvm::IRBuilder<>& builder, llvm::Type* result, llvm::StringRef text,
                            llvm::StringRef constraints, llvm::ArrayRef<llvm::Value*> operands);

// Inline PTX that LLVM neither moves, merges nor drops.
llvm::CallInst* callVolatileAsm(llvm::IRBuilder<>& builder, llvm::Type* result,
                                llvm::StringRef text, llvm::StringRef constraints,
                                llvm::ArrayRef<llvm::Value*> operands);

// Moves all of `function` into a new one of `type`, and erases it. The arguments take the types of
// their new places, so their users, like the calls, are the caller's to adapt.
llvm::Function& changeType(llvm::Function& function, llvm::FunctionType* type);

// Gives each function that uses the constant `variable` a copy of its own, and erases the variable
// if that leaves it unused.
void replaceWithLocalCopies(llvm::GlobalVariable& variable,
                            llvm::function_ref<llvm::Value*(llvm::Function&)> makeCopy);

}  // namespace reedcc
