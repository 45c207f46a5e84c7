// How many registers a function's values hold at once, and how many it may have. These are
// estimates: ptxas allocates, and adds about eight for addresses and its own temporaries.
#pragma once

#include <llvm/Analysis/LoopInfo.h>

#include "passes/tuning/Queries.h"

namespace reedcc {

// In 32-bit registers. Predicates have their own, and what a launch fixes is read from constant
// memory.
unsigned registersOf(const llvm::Value& value);

// What must be in registers for `value` to be used. An instruction adds a constant offset itself.
const llvm::Value* withoutOffset(const llvm::Value* value);

// The most that a thread may have, by the kernel's launch bounds.
unsigned registerBudget(const llvm::Function& function);

inline bool wouldSpill(unsigned pressure, unsigned budget) {
  constexpr unsigned registersOfPtxas = 12;
  return pressure + registersOfPtxas > budget;
}

// Up to this pressure a multiprocessor holds as many threads as it can.
inline constexpr unsigned pressureAtFullOccupancy = 24;

class RegisterPressure {
 public:
  // With `withLateLoads`, a load that only its own block uses is taken to wait until it is needed.
  explicit RegisterPressure(const llvm::Function& function, bool withLateLoads = false);

  unsigned peak() const;

  unsigned peakIn(const llvm::Loop& loop) const;

 private:
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> peaks_;
};

}  // namespace reedcc
