// LLVM narrows abs(a - b) of bytes to 16-bit minima and maxima, which a GPU must emulate. It has
// one instruction for the whole of sum + abs(a - b).
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc::tuning {

bool useAbsoluteDifference(Function& function, FunctionAnalysisManager&) {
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
    IRBuilder<> builder(replaced);
    replaced->replaceAllUsesWith(builder.CreateIntrinsic(
        Intrinsic::nvvm_sad_i, {difference->getOperand(0), difference->getOperand(1), sum}));
    if (replaced != distance) replaced->eraseFromParent();
    distance->eraseFromParent();
  }
  return !distances.empty();
}

}  // namespace reedcc::tuning
