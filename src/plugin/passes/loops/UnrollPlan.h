// Whether and how far to unroll an innermost loop, and the run-time tests that this takes.
#pragma once

#include <optional>

#include "passes/loops/AffineAccesses.h"
#include "passes/loops/EarlyLoads.h"

namespace reedcc {

// The loop has k more iterations after the present one exactly if `distance >= k * stride`.
struct Progress {
  llvm::Value* distance;
  llvm::Value* stride;
  llvm::Value* isValid;
};

struct UnrollPlan {
  llvm::Loop* loop;
  // Whether the number of iterations is cheap to compute.
  bool isCounted;
  // Whether it is the same in all threads.
  bool isUniform;
  // Whether it is a row of a square window, which is seldom long.
  bool isWindow;
  unsigned factor;
  EarlyLoads early;
  std::optional<OverlapTest> overlap;
  Progress progress;
  std::optional<PointerInductions> pointers;
  // Whether there is a second iteration, if that is to be tested before all else.
  llvm::Value* repeatsAtAll;
  // Whether the first iteration's loads are issued even before that.
  bool loadsComeFirst;
};

// Leaves the values of the plan in the loop's preheader.
std::optional<UnrollPlan> planUnrolling(llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                                        const llvm::DominatorTree& dominators);

}  // namespace reedcc
