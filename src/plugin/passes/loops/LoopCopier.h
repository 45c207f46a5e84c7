// Builds code, in front of a loop, out of copies of its iterations.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>

#include "passes/loops/EarlyLoads.h"

namespace reedcc {

// The loop must be innermost, in LCSSA form, and leave only from its latch.
class LoopCopier {
 public:
  // A place in the new code, and what each variable of the loop holds there.
  struct Point {
    llvm::BasicBlock* block;
    llvm::SmallVector<llvm::Value*> values;
  };

  // Detaches the loop from its preheader, where the new code starts.
  explicit LoopCopier(llvm::Loop& loop);

  llvm::IRBuilder<>& builder() { return builder_; }

  // What a phi of the loop's header holds now. Other values are returned as they are.
  llvm::Value* current(llvm::Value* value) const;

  // Appends `count` iterations with no tests between them, and with `early` loads first.
  void copyIterations(unsigned count, const EarlyLoads& early);

  // Appends as many iterations as `count` says, from 1 to `most`. The `early` loads come first,
  // each under the condition of its iteration.
  void copyCountedIterations(llvm::Value* count, unsigned most, const EarlyLoads& early);

  // Goes on if `condition` holds. Returns the point that is reached otherwise.
  Point forkUnless(llvm::Value* condition);

  // Lets `other` continue here.
  void join(const Point& other);

  void continueAt(const Point& point);

  // Starts a new loop, and closes it with a jump back that is taken if `condition` holds.
  Point beginLoop();
  llvm::BranchInst* repeatIf(llvm::Value* condition, const Point& header);

  // These end the present path: after the original loop, or in it for the remaining iterations.
  void leave(const Point& point);
  void resumeOriginal();

  Point here() const { return {builder_.GetInsertBlock(), values_}; }

 private:
  llvm::BasicBlock* newBlock() const;
  llvm::SmallPtrSet<llvm::BasicBlock*, 32> blocksAfter(llvm::BasicBlock& lastOldBlock) const;
  void copyIteration(const EarlyLoads& early, llvm::SmallVectorImpl<llvm::Instruction*>& loads);

  llvm::Loop& loop_;
  llvm::BasicBlock* preheader_;
  llvm::BasicBlock* latch_;
  llvm::BasicBlock* exit_;
  llvm::IRBuilder<> builder_;
  // The phis of the header, then those of the exit block.
  llvm::SmallVector<llvm::PHINode*> variables_;
  llvm::SmallVector<llvm::Value*> values_;
};

}  // namespace reedcc
