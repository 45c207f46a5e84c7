// LLVM narrows abs(a - b) of bytes to 16-bit minima and maxima, which a GPU must emulate. It has
// one instruction for the whole sum of absolute differences.
//
//   add %sum, abs(sub nsw %a, %b)  ->  call @llvm.nvvm.sad.i(%a, %b, %sum)
//
// sad computes sum + (a < b ? b - a : a - b), which is the same where a - b does not overflow.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {

void formSumsOfAbsoluteDifferences(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<Instruction*> distances;
  for (Instruction& instruction : instructions(function))
    if (instruction.getType()->isIntegerTy(32) &&
        match(&instruction, m_Intrinsic<Intrinsic::abs>(m_NSWSub(m_Value(), m_Value()))))
      distances.push_back(&instruction);

  for (Instruction* distance : distances) {
    auto* difference = cast<Instruction>(distance->getOperand(0));
    Instruction* replaced = distance;
    Value* sum = ConstantInt::get(distance->getType(), 0);
    if (distance->hasOneUse() &&
        match(distance->user_back(), m_c_Add(m_Specific(distance), m_Value(sum))))
      replaced = distance->user_back();
    changes.record(*distance, "formed sad");
    IRBuilder<> builder(replaced);
    replaced->replaceAllUsesWith(builder.CreateIntrinsic(
        Intrinsic::nvvm_sad_i, {difference->getOperand(0), difference->getOperand(1), sum}));
    if (replaced != distance) replaced->eraseFromParent();
    distance->eraseFromParent();
  }
}

}  // namespace reedcc
