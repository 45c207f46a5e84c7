// A GPU has no integer divider: a 64-bit division is a call of some 80 instructions.
//
//   loop: %q = udiv %n, %d  ->  %m = udiv -1, umax(freeze %d, 1)
//                               loop: %e = mulhi(%n, %m);  %q = %e + (%n - %e * %d >= %d)
//
// With m = (2^N - 1) / d, the high half of n * m is n / d or one less, since m >= 2^N / d - 1 and
// n < 2^N. Signed division works on the magnitudes. The hoisted division cannot trap, since its
// divisor is frozen and not zero, and the dividend is frozen because it is used twice.
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

// From `i = threadIdx.x; i += 256` to `i = blockIdx.y; i += 65535`.
constexpr int kShortestFixedStride = 256;

struct Divisor {
  Value* magnitude;
  Value* reciprocal;
};

bool isSigned(const Instruction& division) {
  return division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
}

Value* magnitudeOf(IRBuilder<>& builder, Value* value, bool hasSign) {
  return hasSign ? builder.CreateBinaryIntrinsic(Intrinsic::abs, value, builder.getFalse()) : value;
}

// Loops that stride by the size of the block or grid often run once, and would only pay.
bool mayRunOnce(const Loop& loop, ScalarEvolution& evolution) {
  if (getBooleanLoopAttribute(&loop, "reedcc.remainder")) return true;
  if (getBooleanLoopAttribute(&loop, "reedcc.unrolled")) return false;
  return any_of(loop.getHeader()->phis(), [&](PHINode& phi) {
    if (!phi.getType()->isIntegerTy()) return false;
    const auto* counter = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&phi));
    if (counter == nullptr) return false;
    const auto* step = dyn_cast<SCEVConstant>(counter->getStepRecurrence(evolution));
    return step == nullptr ||
           (step->getAPInt().sge(kShortestFixedStride) && !isa<SCEVConstant>(counter->getStart()));
  });
}

Divisor prepare(Value* divisor, bool hasSign, BasicBlock& preheader) {
  IRBuilder<> builder(preheader.getTerminator());
  Type* type = divisor->getType();
  Value* magnitude = magnitudeOf(builder, builder.CreateFreeze(divisor), hasSign);
  // The loop may guard its division against zero.
  Value* nonZero =
      builder.CreateBinaryIntrinsic(Intrinsic::umax, magnitude, ConstantInt::get(type, 1));
  return {magnitude, builder.CreateUDiv(Constant::getAllOnesValue(type), nonZero)};
}

Value* multiplyInstead(Instruction& division, const Divisor& divisor) {
  IRBuilder<> builder(&division);
  Type* type = division.getType();
  Type* wide = type->getExtendedType();
  Value* dividend = builder.CreateFreeze(division.getOperand(0));
  Value* n = magnitudeOf(builder, dividend, isSigned(division));
  Value* product =
      builder.CreateMul(builder.CreateZExt(n, wide), builder.CreateZExt(divisor.reciprocal, wide));
  Value* estimate =
      builder.CreateTrunc(builder.CreateLShr(product, type->getIntegerBitWidth()), type);
  Value* rest = builder.CreateSub(n, builder.CreateMul(estimate, divisor.magnitude));
  Value* isShort = builder.CreateICmpUGE(rest, divisor.magnitude);

  const bool wantsQuotient =
      division.getOpcode() == Instruction::UDiv || division.getOpcode() == Instruction::SDiv;
  Value* result = wantsQuotient ? builder.CreateAdd(estimate, builder.CreateZExt(isShort, type))
                                : builder.CreateSelect(
                                      isShort, builder.CreateSub(rest, divisor.magnitude), rest);
  if (!isSigned(division)) return result;
  Value* sign = wantsQuotient ? builder.CreateXor(dividend, division.getOperand(1)) : dividend;
  return builder.CreateSelect(builder.CreateIsNeg(sign), builder.CreateNeg(result), result);
}

}  // namespace

void divideByInvariants(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (function.size() == 1) return;
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  DenseMap<std::tuple<Value*, unsigned, Loop*>, Divisor> divisors;
  for (BasicBlock& block : function) {
    for (Instruction& division : make_early_inc_range(block)) {
      if (!division.isIntDivRem() || isa<Constant>(division.getOperand(1)) ||
          !(division.getType()->isIntegerTy(32) || division.getType()->isIntegerTy(64)))
        continue;
      Value* divisor = division.getOperand(1);
      Loop* outermost = nullptr;
      for (Loop* loop = loops.getLoopFor(&block); loop != nullptr && loop->isLoopInvariant(divisor);
           loop = loop->getParentLoop()) {
        if (loop->getLoopPredecessor() != nullptr &&
            !mayRunOnce(*loop, analyses.getResult<ScalarEvolutionAnalysis>(function)))
          outermost = loop;
      }
      if (outermost == nullptr) continue;

      const auto [entry, isNew] = divisors.try_emplace({divisor, isSigned(division), outermost});
      if (isNew) {
        BasicBlock* preheader = outermost->getLoopPreheader();
        if (preheader == nullptr) preheader = outermost->getLoopPredecessor();
        entry->second = prepare(divisor, isSigned(division), *preheader);
      }
      changes.record(division, "multiplies by the reciprocal");
      division.replaceAllUsesWith(multiplyInstead(division, entry->second));
      division.eraseFromParent();
    }
  }
}

}  // namespace reedcc
