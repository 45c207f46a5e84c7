#include "passes/loops/LoopVersions.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace reedcc {

BasicBlock* addVersion(const Loop& loop, ValueToValueMapTy& copies) {
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : loop.blocks()) {
    blocks.push_back(CloneBasicBlock(block, copies, "", block->getParent()));
    copies[block] = blocks.back();
  }
  remapInstructionsInBlocks(blocks, copies);
  SmallVector<BasicBlock*> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock* exit : exits) {
    for (PHINode& phi : exit->phis()) {
      for (const unsigned edge : seq(phi.getNumIncomingValues())) {
        Value* value = phi.getIncomingValue(edge);
        Value* copy = copies.lookup(value);
        phi.addIncoming(copy != nullptr ? copy : value,
                        cast<BasicBlock>(copies[phi.getIncomingBlock(edge)]));
      }
    }
  }
  return cast<BasicBlock>(copies[loop.getHeader()]);
}

}  // namespace reedcc
