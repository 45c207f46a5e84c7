#include "passes/semantics/X87Format.h"

namespace reedcc {
namespace {

constexpr int64_t doubleBias = 1023, doubleFractionBits = 52, doubleTopExponent = 0x7ff;
// The x87 significand has 64 bits, and spells out its leading one.
constexpr int64_t x87Bias = 16383, x87FractionBits = 63, x87TopExponent = 0x7fff, x87SignBit = 15;

llvm::Value* powerOfTwo(llvm::IRBuilder<>& builder, llvm::Value* exponent) {
  llvm::Value* biased = builder.CreateAdd(exponent, builder.getInt64(doubleBias));
  return builder.CreateBitCast(builder.CreateShl(biased, doubleFractionBits),
                               builder.getDoubleTy());
}

}  // namespace

llvm::Value* encodeX87(llvm::IRBuilder<>& builder, llvm::Value* number) {
  const auto constant = [&](int64_t value) { return builder.getInt64(value); };
  llvm::Value* bits = builder.CreateBitCast(number, builder.getInt64Ty());
  llvm::Value* field =
      builder.CreateAnd(builder.CreateLShr(bits, doubleFractionBits), doubleTopExponent);
  llvm::Value* fraction =
      builder.CreateAnd(builder.CreateShl(bits, x87FractionBits - doubleFractionBits), INT64_MAX);
  // A subnormal has no leading one, and the exponent of the smallest normal number.
  llvm::Value* isSubnormal = builder.CreateIsNull(field);
  llvm::Value* significand =
      builder.CreateSelect(isSubnormal, fraction, builder.CreateOr(fraction, constant(INT64_MIN)));
  llvm::Value* shift = builder.CreateBinaryIntrinsic(
      llvm::Intrinsic::ctlz, builder.CreateOr(significand, 1), builder.getFalse());
  llvm::Value* exponent =
      builder.CreateSub(builder.CreateAdd(builder.CreateSelect(isSubnormal, constant(1), field),
                                          constant(x87Bias - doubleBias)),
                        shift);
  exponent = builder.CreateSelect(builder.CreateIsNull(significand), constant(0), exponent);
  exponent = builder.CreateSelect(builder.CreateICmpEQ(field, constant(doubleTopExponent)),
                                  constant(x87TopExponent), exponent);
  llvm::Value* high =
      builder.CreateOr(exponent, builder.CreateShl(builder.CreateLShr(bits, 63), x87SignBit));
  llvm::Type* wide = builder.getInt128Ty();
  return builder.CreateOr(builder.CreateShl(builder.CreateZExt(high, wide), 64),
                          builder.CreateZExt(builder.CreateShl(significand, shift), wide));
}

llvm::Value* decodeX87(llvm::IRBuilder<>& builder, llvm::Value* bits) {
  const auto constant = [&](int64_t value) { return builder.getInt64(value); };
  llvm::Value* significand = builder.CreateTrunc(bits, builder.getInt64Ty());
  llvm::Value* high = builder.CreateTrunc(builder.CreateLShr(bits, 64), builder.getInt64Ty());
  llvm::Value* field = builder.CreateAnd(high, x87TopExponent);
  // Two factors reach from zero to infinity, where one would not.
  constexpr int64_t reach = 2 * (doubleBias - 1);
  llvm::Value* exponent = builder.CreateSub(field, constant(x87Bias + x87FractionBits));
  exponent = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, exponent, constant(reach));
  exponent = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, exponent, constant(-reach));
  llvm::Value* half = builder.CreateAShr(exponent, 1);
  llvm::Value* magnitude = builder.CreateUIToFP(significand, builder.getDoubleTy());
  for (llvm::Value* part : {half, builder.CreateSub(exponent, half)})
    magnitude = builder.CreateFMul(magnitude, powerOfTwo(builder, part));
  llvm::Value* isNan =
      builder.CreateAnd(builder.CreateICmpEQ(field, constant(x87TopExponent)),
                        builder.CreateIsNotNull(builder.CreateShl(significand, 1)));
  magnitude =
      builder.CreateSelect(isNan, llvm::ConstantFP::getQNaN(builder.getDoubleTy()), magnitude);
  return builder.CreateSelect(builder.CreateIsNotNull(builder.CreateAnd(high, 1 << x87SignBit)),
                              builder.CreateFNeg(magnitude), magnitude);
}

}  // namespace reedcc
