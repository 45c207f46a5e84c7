// A swizzled tile is walked by adding rows and flipping low bits in turn. As written, every address
// is a number of its own and takes a register. With the sums outside, they are a few numbers plus
// constants, which are part of the instruction. LLVM does this only to a sum that has one use.
//
//   (%i + 256) ^ 6  ->  (%i ^ 6) + 256
//
// The constant has no bit at or below the mask's highest, so the sum leaves those bits alone, and
// the mask changes no bit that the sum reads. The new sum promises nothing about overflow.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {

void splitSwizzleOffsets(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& flip : make_early_inc_range(instructions(function))) {
    Value* index = nullptr;
    Value* mask = nullptr;
    const APInt* offset = nullptr;
    if (!flip.getType()->isIntegerTy() ||
        !match(&flip, m_c_Xor(m_AddLike(m_Value(index), m_APInt(offset)), m_Value(mask))) ||
        computeKnownBits(mask, function.getDataLayout()).countMaxActiveBits() >
            offset->countr_zero())
      continue;
    changes.record(flip, "has its offset outside");
    IRBuilder<> builder(&flip);
    replace(flip, builder.CreateAdd(builder.CreateXor(index, mask), builder.getInt(*offset)));
  }
}

}  // namespace reedcc
