// The memory accesses of an innermost loop whose addresses advance by a fixed step.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace reedcc::tuning {

// How far the low 32 bits of `address` move in each iteration; null if that varies. An index that
// wraps round leaves these bits in step, so this needs no promise about overflow.
const llvm::SCEV* lowStepOf(llvm::Value* address, const llvm::Loop& loop,
                            llvm::ScalarEvolution& evolution);

// Computes, in the preheader, an address for which `lowStepOf` has an answer.
llvm::Value* valueInFirstIteration(llvm::Value* address, const llvm::Loop& loop);

// Gives each stream a pointer that the loop advances, so that unrolled copies need no index
// arithmetic. Accesses a constant distance apart share one.
class AdvancingPointers {
 public:
  // `repeats` is how often the loop will jump back.
  AdvancingPointers(llvm::Loop& loop, llvm::Value* repeats, llvm::ScalarEvolution& evolution,
                    llvm::SCEVExpander& expander);

  // A test in the preheader that no 32-bit index wraps round, which a pointer would not follow.
  llvm::Value* areValid() const { return areValid_; }

  // Returns the loop to its own addresses, once the copies are made.
  void undo() const;

 private:
  llvm::Value* areValid_;
  llvm::SmallVector<std::pair<llvm::Instruction*, llvm::Value*>> ownAddresses_;
};

}  // namespace reedcc::tuning
