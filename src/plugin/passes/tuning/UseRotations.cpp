// `x << n | x >> (32 - n)` is one instruction on a GPU. LLVM makes it one only if it can prove n
// below 32, though the source has no meaning otherwise.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc::tuning {

bool useRotations(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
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
    instruction.eraseFromParent();
    changed = true;
  }
  return changed;
}

}  // namespace reedcc::tuning
