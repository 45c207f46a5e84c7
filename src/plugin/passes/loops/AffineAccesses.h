// The memory accesses of an innermost loop whose addresses advance by a fixed step.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace reedcc {

// How far the low 32 bits of `address` move in each iteration; null if that varies. An index that
// wraps round leaves these bits in step, so this needs no promise about overflow.
const llvm::SCEV* lowStepOf(llvm::Value* address, const llvm::Loop& loop,
                            llvm::ScalarEvolution& evolution);

// The loop must leave only from its latch.
inline bool runsInEveryIteration(const llvm::Instruction& instruction, const llvm::Loop& loop,
                                 const llvm::DominatorTree& dominators) {
  return dominators.dominates(instruction.getParent(), loop.getLoopLatch());
}

// What it takes to compute values in front of a loop.
struct StartExpander {
  llvm::ScalarEvolution& evolution;
  const llvm::DominatorTree& dominators;
  llvm::SCEVExpander& expander;
};

// Computes, in the preheader, where the series starts that scalar evolution sees in `value`: the
// address of `access`, for which `lowStepOf` has an answer, or a part of it.
//
// The instructions give that start only if the first iteration runs the access. Under a guard they
// need follow the series only where the guard holds: `or disjoint %i, 1` is i + 1 for even i alone.
llvm::Value* valueInFirstIteration(llvm::Value* value, const llvm::Instruction& access,
                                   const llvm::Loop& loop, const StartExpander& starts);

// A 32-bit `word` of the address of `access`, in the preheader. If the access never runs, that may
// be poison, on which no test may branch.
llvm::Value* fitForBranching(llvm::Value* word, const llvm::Instruction& access,
                             const llvm::Loop& loop, const StartExpander& starts);

// Gives each affine access a pointer that the loop advances, so that unrolled copies need no index
// arithmetic. Accesses a constant distance apart share one.
class PointerInductions {
 public:
  PointerInductions(llvm::Loop& loop, llvm::Value* backedgeCount, const StartExpander& starts);

  // A test in the preheader that no 32-bit index wraps round, which a pointer would not follow.
  llvm::Value* areValid() const { return areValid_; }

  // Returns the loop to its own addresses, once the copies are made.
  void undo() const;

 private:
  llvm::Value* areValid_;
  llvm::SmallVector<std::pair<llvm::Instruction*, llvm::Value*>> ownAddresses_;
};

}  // namespace reedcc
