// LLVM takes the high half of a 64-bit integer with `mov.b64 {_, high}`. ptxas 13.0 can mistake
// that for a copy and reorder the arithmetic around it: in a loop, (x * m >> 32) * p becomes
// x * (m * p >> 32). It gets a shift right, and a high product is one instruction anyway.
//
//   lshr i64 %x, 32                      ->  zext (asm "shr.u64; cvt.u32.u64"(%x))
//   lshr (mul (zext %a), (zext %b)), 32  ->  zext (call @llvm.nvvm.mulhi.ui(%a, %b))
//
// Each computes the same 32 bits, which are extended as the shift would have.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

Value* highHalfOf(Instruction& wide, IRBuilder<>& builder) {
  Type* half = builder.getInt32Ty();
  const auto fitsInHalf = [&](const Value* factor) {
    return computeKnownBits(factor, wide.getDataLayout()).countMaxActiveBits() <= 32;
  };
  if (wide.getOpcode() == Instruction::Mul && wide.hasOneUse() &&
      all_of(wide.operands(), fitsInHalf))
    return builder.CreateIntrinsic(Intrinsic::nvvm_mulhi_ui,
                                   {builder.CreateTrunc(wide.getOperand(0), half),
                                    builder.CreateTrunc(wide.getOperand(1), half)});
  return callPureAsm(builder, half,
                     "{ .reg .b64 high; shr.u64 high, $1, 32; cvt.u32.u64 $0, high; }", "=r,l",
                     &wide);
}

}  // namespace

void shiftHighHalves(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& shift : make_early_inc_range(instructions(function))) {
    Instruction* wide = nullptr;
    if (!shift.getType()->isIntegerTy(64) ||
        !match(&shift, m_Shr(m_Instruction(wide), m_SpecificInt(32))) ||
        !isa<BinaryOperator, MinMaxIntrinsic, FreezeInst>(wide))
      continue;
    IRBuilder<> builder(&shift);
    shift.replaceAllUsesWith(builder.CreateIntCast(highHalfOf(*wide, builder), shift.getType(),
                                                   shift.getOpcode() == Instruction::AShr));
    changes.record(shift, "takes the high half by a shift");
    shift.eraseFromParent();
  }
}

}  // namespace reedcc
