// With nvcc a bool in memory is true for any nonzero byte, as after cudaMemset(mask, 0xff, n).
// clang assumes 0 or 1, and looks at the lowest bit or uses the byte as a number.
//
//   %byte = load i8, ptr %p, !range !{i8 0, i8 2}      %byte = load i8, ptr %p
//   %bit = trunc i8 %byte to i1                    ->  %bit = icmp ne i8 %byte, 0
//
// The two agree on 0 and 1. This runs before LLVM makes truncations of its own.
#include <llvm/IR/IRBuilder.h>

#include "passes/Utilities.h"

namespace reedcc {

void testBoolsAgainstZero(llvm::Module& module, Changes& changes) {
  for (llvm::TruncInst* lowestBit : instructionsOf<llvm::TruncInst>(module)) {
    auto* byte = llvm::dyn_cast<llvm::LoadInst>(lowestBit->getOperand(0));
    if (!byte || !byte->getType()->isIntegerTy(8) || !lowestBit->getType()->isIntegerTy(1))
      continue;
    changes.record(*byte, "any nonzero byte is true");
    byte->setMetadata(llvm::LLVMContext::MD_range, nullptr);
    byte->setMetadata(llvm::LLVMContext::MD_noundef, nullptr);
    replace(*lowestBit, llvm::IRBuilder<>(lowestBit).CreateIsNotNull(byte));
  }
}

}  // namespace reedcc
