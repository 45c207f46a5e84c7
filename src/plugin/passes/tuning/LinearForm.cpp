#include "passes/tuning/LinearForm.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// The operands of a step, each with its factor. Empty for a step that is linear in no arithmetic.
SmallVector<std::pair<Value*, uint64_t>, 2> summandsOf(Value* step) {
  if (step->getType()->getScalarSizeInBits() > 64) return {};
  Value* left = nullptr;
  Value* right = nullptr;
  ConstantInt* number = nullptr;
  if (auto* conversion = dyn_cast<CastInst>(step)) return {{conversion->getOperand(0), 1}};
  if (match(step, m_AddLike(m_Value(left), m_Value(right)))) return {{right, 1}, {left, 1}};
  if (match(step, m_Sub(m_Value(left), m_Value(right)))) return {{right, -1}, {left, 1}};
  if (match(step, m_c_Mul(m_Value(left), m_ConstantInt(number))))
    return {{left, number->getSExtValue()}};
  if (match(step, m_Shl(m_Value(left), m_ConstantInt(number))) && number->getValue().ult(31))
    return {{left, uint64_t{1} << number->getZExtValue()}};
  return {};
}

}  // namespace

void LinearForm::add(Value* value, uint64_t scale, unsigned depth, IsLinear isLinear) {
  if (const auto* number = dyn_cast<ConstantInt>(value); number && number->getBitWidth() <= 64) {
    constant += scale * number->getSExtValue();
    return;
  }
  const auto summands = summandsOf(value);
  if (summands.empty() || depth == 0 || !isLinear(*cast<Operator>(value))) {
    scales[value] += scale;
    return;
  }
  for (const auto& [summand, factor] : summands) add(summand, scale * factor, depth - 1, isLinear);
}

Value* LinearForm::addOffsetsOf(Value* address, unsigned depth, IsLinear isLinear) {
  const auto isWide = [](const auto& term) { return term.first->getType()->isIntegerTy(64); };
  while (auto* element = dyn_cast<GetElementPtrInst>(address)) {
    SmallMapVector<Value*, APInt, 4> indices;
    APInt offset(64, 0);
    if (!element->collectOffset(element->getDataLayout(), 64, indices, offset) ||
        !all_of(indices, isWide))
      break;
    constant += offset.getZExtValue();
    for (const auto& [index, scale] : indices) add(index, scale.getZExtValue(), depth, isLinear);
    address = element->getPointerOperand();
  }
  return address;
}

LinearForm::Terms LinearForm::terms() const {
  Terms terms(scales.begin(), scales.end());
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
  return terms;
}

}  // namespace reedcc
