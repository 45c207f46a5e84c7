// ptxas 13.0 to 13.2 make one IMAD.HI of a product and a sum whose constants both have a zero low
// word, and can then take two such sums for one. Such a product is one of 32 bits anyway.
//
//   mul i64 %x, (C << 32)  ->  asm "mov.b64 $0, {0, $1};"(mul i32 (trunc %x), C)
//
// The high word of x, times C << 32, lies beyond the 64 bits.
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

namespace reedcc {

void narrowHighWordProducts(llvm::Function& function, llvm::FunctionAnalysisManager&,
                            Changes& changes) {
  using namespace llvm::PatternMatch;
  for (llvm::Instruction& product : llvm::make_early_inc_range(llvm::instructions(function))) {
    llvm::Value* factor = nullptr;
    const llvm::APInt* constant = nullptr;
    if (!product.getType()->isIntegerTy(64) ||
        !match(&product, m_Mul(m_Value(factor), m_APInt(constant))) || constant->countr_zero() < 32)
      continue;
    changes.record(product, "is a product of 32 bits");
    llvm::IRBuilder<> builder(&product);
    llvm::Value* high = builder.CreateMul(builder.CreateTrunc(factor, builder.getInt32Ty()),
                                          builder.getInt(constant->extractBits(32, 32)));
    replace(product, callPureAsm(builder, product.getType(), "mov.b64 $0, {0, $1};", "=l,r", high));
  }
}

}  // namespace reedcc
