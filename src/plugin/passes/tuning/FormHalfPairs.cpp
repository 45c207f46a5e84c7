// LLVM joins two halves into a __half2 by a shift and an `or`. ptxas knows only the move of a pair,
// and only then converts both floats in one instruction, or reads a half where it lies.
//
//   or (shl (zext %high), 16), (zext %low)  ->  mov.b32 %pair, {%low, %high}
//   mul (zext %half), 65537                 ->  mov.b32 %pair, {%half, %half}
//
// The bits are the same.
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// The toolkit's headers make their halves with inline PTX.
bool isComputedHalf(const Value* value) {
  return value->getType()->isIntegerTy(16) && inlineAsmOf(*value) != nullptr;
}

}  // namespace

void formHalfPairs(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<WeakTrackingVH> replaced;
  for (Instruction& word : instructions(function)) {
    Value* low = nullptr;
    Value* high = nullptr;
    if (!word.getType()->isIntegerTy(32)) continue;
    if (match(&word, m_Mul(m_ZExt(m_Value(low)), m_SpecificInt(0x10001))))
      high = low;
    else if (!match(&word,
                    m_c_Or(m_Shl(m_ZExt(m_Value(high)), m_SpecificInt(16)), m_ZExt(m_Value(low)))))
      continue;
    if (!isComputedHalf(low) || !isComputedHalf(high)) continue;
    changes.record(word, "is a pair of halves");
    IRBuilder<> builder(&word);
    word.replaceAllUsesWith(
        callPureAsm(builder, word.getType(), "mov.b32 $0, {$1, $2};", "=r,h,h", {low, high}));
    replaced.emplace_back(&word);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace reedcc
