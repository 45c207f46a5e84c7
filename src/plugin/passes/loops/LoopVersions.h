#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace reedcc {

// Makes a copy of `loop` that leaves through the same exits, and returns its header. Nothing enters
// it yet, though its phis name the loop's preheader. The loop must be in LCSSA form.
llvm::BasicBlock* addVersion(const llvm::Loop& loop, llvm::ValueToValueMapTy& copies);

}  // namespace reedcc
