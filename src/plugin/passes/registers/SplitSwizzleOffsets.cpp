// A swizzled tile is walked by adding rows and flipping low bits in turn. As written, every address
// is a number of its own and takes a register. With the sums outside, they are a few numbers plus
// constants, which are part of the instruction. LLVM does this only to a sum that has one use.
//
//   (%i + 256) ^ 6  ->  (%i ^ 6) + 256;   (%i + 258) ^ 6  ->  ((%i + 2) ^ 6) + 256
//
// What moves out has no bit at or below the mask's highest, so adding it leaves those bits alone,
// and the mask changes no bit that this sum reads. The new sums promise nothing about overflow.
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
        !match(&flip, m_c_Xor(m_AddLike(m_Value(index), m_APInt(offset)), m_Value(mask))))
      continue;
    APInt high = *offset;
    high.clearLowBits(computeKnownBits(mask, function.getDataLayout()).countMaxActiveBits());
    // A small negative offset would only become two.
    if (high.isZero() || (high != *offset && offset->isNegative())) continue;
    changes.record(flip, "has its offset outside");
    IRBuilder<> builder(&flip);
    if (high != *offset) index = builder.CreateAdd(index, builder.getInt(*offset - high));
    replace(flip, builder.CreateAdd(builder.CreateXor(index, mask), builder.getInt(high)));
  }
}

}  // namespace reedcc
