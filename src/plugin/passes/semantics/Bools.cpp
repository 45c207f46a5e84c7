// With nvcc a bool in memory is true for any nonzero byte, as after cudaMemset(mask, 0xff, n).
// clang assumes 0 or 1, and looks at the lowest bit or uses the byte as a number.
#include <llvm/IR/IRBuilder.h>

#include "passes/semantics/Semantics.h"

namespace reedcc {

void testBoolsAgainstZero(llvm::Module& module) {
  for (llvm::TruncInst* lowestBit : instructionsOf<llvm::TruncInst>(module)) {
    auto* byte = llvm::dyn_cast<llvm::LoadInst>(lowestBit->getOperand(0));
    if (!byte || !byte->getType()->isIntegerTy(8) || !lowestBit->getType()->isIntegerTy(1))
      continue;
    byte->setMetadata(llvm::LLVMContext::MD_range, nullptr);
    byte->setMetadata(llvm::LLVMContext::MD_noundef, nullptr);
    replace(*lowestBit, llvm::IRBuilder<>(lowestBit).CreateIsNotNull(byte));
  }
}

}  // namespace reedcc
