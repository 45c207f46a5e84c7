// What the passes that copy a loop ask about it first.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace reedcc {

bool anyInstruction(const llvm::Loop& loop,
                    llvm::function_ref<bool(const llvm::Instruction&)> matches);

// Whether the loop leaves only from its latch, and all of it may be copied.
bool hasSimpleShape(const llvm::Loop& loop);
bool hasConvergentCall(const llvm::Loop& loop);
// Whether a loop's count is known, and takes no division by a variable.
bool isCheap(const llvm::SCEV* count);

}  // namespace reedcc
