// rsqrtf spends three of its four instructions on scaling denormal arguments.
//
//   call @llvm.nvvm.rsqrt.approx.f(%x * %x + 1e-9)  ->  call @llvm.nvvm.rsqrt.approx.ftz.f(…)
//
// A sum of squares and a positive normal constant is at least that constant, or NaN. It is never
// denormal, nor is its reciprocal root, and then the two forms give the same bits.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// What a value is known to be at least, unless it is NaN.
enum class Floor { Unknown, Zero, Normal };

Floor floorOfSum(Floor left, Floor right) {
  return std::min(left, right) == Floor::Unknown ? Floor::Unknown : std::max(left, right);
}

Floor floorOf(Value* value, unsigned depth = 0) {
  if (const APFloat* constant = nullptr; match(value, m_APFloat(constant))) {
    if (constant->isNegative() || constant->isNaN()) return Floor::Unknown;
    return constant->isNormal() ? Floor::Normal : Floor::Zero;
  }
  if (depth == 6) return Floor::Unknown;
  Value* a = nullptr;
  Value* b = nullptr;
  if (match(value, m_FMul(m_Value(a), m_Deferred(a))) || match(value, m_FAbs(m_Value())))
    return Floor::Zero;
  if (match(value, m_FAdd(m_Value(a), m_Value(b))))
    return floorOfSum(floorOf(a, depth + 1), floorOf(b, depth + 1));
  if (match(value, m_Intrinsic<Intrinsic::fma>(m_Value(a), m_Deferred(a), m_Value(b))))
    return floorOfSum(Floor::Zero, floorOf(b, depth + 1));
  return Floor::Unknown;
}

}  // namespace

void skipDenormalScaling(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (call == nullptr || call->getIntrinsicID() != Intrinsic::nvvm_rsqrt_approx_f ||
        floorOf(call->getArgOperand(0)) != Floor::Normal)
      continue;
    call->setCalledFunction(Intrinsic::getOrInsertDeclaration(function.getParent(),
                                                              Intrinsic::nvvm_rsqrt_approx_ftz_f));
    changes.record(*call, "needs no scaling");
  }
}

}  // namespace reedcc
