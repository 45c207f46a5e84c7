// Butterflies add or subtract by a sign that differs between lanes. LLVM turns the product with
// that sign into a choice, which takes an instruction more for each value.
//
//   fadd (select %c, (fneg %x), %x), %y  ->  fma (select %c, -1.0, 1.0), %x, %y
//
// The product is exact, so both forms round the same sum. Only floats: with doubles, the sign of a
// NaN would show. Nor where %y is a product, which nvcc may fuse instead.
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

struct SignedSum {
  Value* condition = nullptr;
  Value* value = nullptr;
  Value* addend = nullptr;
  double signIfTrue = -1;
};

std::optional<SignedSum> readSignedSum(Instruction& instruction) {
  if (!instruction.getType()->isFloatTy()) return std::nullopt;
  SignedSum sum;
  const auto adds = [&](auto ifTrue, auto ifFalse) {
    return match(&instruction, m_c_FAdd(m_OneUse(m_Select(m_Value(sum.condition), ifTrue, ifFalse)),
                                        m_Value(sum.addend))) &&
           !match(sum.addend, m_FMul(m_Value(), m_Value()));
  };
  if (adds(m_FNeg(m_Value(sum.value)), m_Deferred(sum.value))) return sum;
  sum.signIfTrue = 1;
  if (adds(m_Value(sum.value), m_FNeg(m_Deferred(sum.value)))) return sum;
  return std::nullopt;
}

}  // namespace

void formSignProducts(Function& function, FunctionAnalysisManager&, Changes& changes) {
  DenseMap<const Value*, unsigned> sumsByCondition;
  SmallVector<Instruction*> candidates;
  for (Instruction& instruction : instructions(function)) {
    if (const std::optional<SignedSum> sum = readSignedSum(instruction)) {
      sumsByCondition[sum->condition]++;
      candidates.push_back(&instruction);
    }
  }
  for (Instruction* instruction : candidates) {
    const std::optional<SignedSum> sum = readSignedSum(*instruction);
    // The back end merges the equal signs. A single one saves nothing.
    if (!sum || sumsByCondition[sum->condition] < 2) continue;
    changes.record(*instruction, "adds a product with a sign");
    IRBuilder<> builder(instruction);
    Type* type = instruction->getType();
    Value* sign = builder.CreateSelect(sum->condition, ConstantFP::get(type, sum->signIfTrue),
                                       ConstantFP::get(type, -sum->signIfTrue));
    instruction->replaceAllUsesWith(
        builder.CreateIntrinsic(Intrinsic::fma, {type}, {sign, sum->value, sum->addend}));
    RecursivelyDeleteTriviallyDeadInstructions(instruction);
  }
}

}  // namespace reedcc
