// LLVM counts a tensor-core instruction as one among many, so `#pragma unroll` on the main loop of
// a matrix product yields thousands, on which ptxas spends minutes. nvcc stops at about 512.
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {

constexpr unsigned kMostMatrixProducts = 512;

void limitMatrixUnrolling(Loop& loop, ScalarEvolution& evolution) {
  if (!getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable")) return;
  unsigned products = 0;
  bool waits = false;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      const auto* call = dyn_cast<IntrinsicInst>(&instruction);
      if (call == nullptr) continue;
      const StringRef name = call->getCalledFunction()->getName();
      products += name.contains(".mma.");
      waits |= name.starts_with("llvm.nvvm.bar");
    }
  }
  // A loop with no barrier is one over fragments, which must be unrolled to stay in registers.
  const uint64_t trips = evolution.getSmallConstantTripCount(&loop);
  if (!waits || products * trips <= kMostMatrixProducts) return;
  unsigned count = std::max(1u, kMostMatrixProducts / products);
  while (trips % count != 0) --count;
  addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", count);
}

}  // namespace reedcc::tuning
