// Which loads of an unrolled loop can all be issued before its first iteration, so that they wait
// for memory together.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include "passes/loops/AffineAccesses.h"

namespace reedcc {

struct EarlyLoads {
  llvm::SmallSetVector<llvm::Instruction*, 8> loads;
  // Pairs of a load and a store, both affine, that must be seen at run time to be far apart.
  llvm::SmallVector<std::pair<llvm::Instruction*, llvm::Instruction*>> mayOverlap;
  // What one iteration's loads hold in registers.
  unsigned bytes = 0;
  bool passStores = false;
};

EarlyLoads findEarlyLoads(const llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                          const llvm::DominatorTree& dominators);

// Tests at run time that a group of iterations stores nothing that its early loads read. It
// compares only the low halves of addresses, which can err only on the safe side.
class OverlapTest {
 public:
  // Emits the first group's test in the preheader.
  OverlapTest(const EarlyLoads& early, unsigned factor, const llvm::Loop& loop,
              const StartExpander& starts);

  llvm::Value* holdsAtFirst() const { return holdsAtFirst_; }

  // Emits, in a loop over groups, the test for the next one.
  llvm::Value* holdsAgain(llvm::BasicBlock& preheader, llvm::BasicBlock& header,
                          llvm::IRBuilder<>& atLatch) const;

 private:
  // Between accesses of different steps. They overlap when the gap is from 0 to `window`.
  struct Gap {
    llvm::Value* start;
    llvm::Value* drift;
    llvm::Value* window;
  };

  llvm::Value* holdsAtFirst_;
  llvm::SmallVector<Gap, 2> gaps_;
};

}  // namespace reedcc
