// `x << n | x >> (32 - n)` is one instruction on a GPU. LLVM makes it one only if it can prove n
// below 32.
//
//   or (shl %x, %n), (lshr %x, (sub 32, %n))  ->  call @llvm.fshl(%x, %x, %n)
//
// They agree from 1 to 31, and otherwise one of the shifts was poison. For 0 and 32 the rotation
// gives x, as the GPU's shifts would.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {

void formRotates(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    Value* bits = nullptr;
    Value* left = nullptr;
    Value* right = nullptr;
    if (!instruction.getType()->isIntegerTy(32) ||
        !match(&instruction, m_c_Or(m_Shl(m_Value(bits), m_Value(left)),
                                    m_LShr(m_Deferred(bits), m_Value(right)))))
      continue;
    const bool goesLeft = match(right, m_Sub(m_SpecificInt(32), m_Specific(left)));
    if (!goesLeft && !match(left, m_Sub(m_SpecificInt(32), m_Specific(right)))) continue;
    instruction.replaceAllUsesWith(
        IRBuilder<>(&instruction)
            .CreateIntrinsic(goesLeft ? Intrinsic::fshl : Intrinsic::fshr, bits->getType(),
                             {bits, bits, goesLeft ? left : right}));
    changes.record(instruction, "formed a rotation");
    instruction.eraseFromParent();
  }
}

}  // namespace reedcc
