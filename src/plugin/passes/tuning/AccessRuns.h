// Finds neighbouring loads or stores that could become one wide access.
#pragma once

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Instructions.h>

#include <map>

namespace reedcc {

// Two or more accesses that exactly fill `bytes`, by ascending address.
struct Window {
  llvm::SmallVector<llvm::Instruction*, 4> accesses;
  int64_t bytes;
};

// Loads, or stores, of global or shared memory with nothing between them that stops their merging.
// Their offsets are right unless a 32-bit index wraps round between them.
struct AccessRun {
  std::map<int64_t, llvm::Instruction*> accesses;

  std::optional<Window> windowAt(int64_t start, int64_t bytes) const;
};

std::vector<AccessRun> findAccessRuns(llvm::BasicBlock& block, llvm::ScalarEvolution& evolution);

}  // namespace reedcc
