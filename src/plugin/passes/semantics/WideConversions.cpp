// The back end converts between floats and 128-bit integers by calls such as __floattidf, which
// the GPU has no library for.
//
//   uitofp i128 %x to double      ->  (uitofp i64 the top 64 bits of %x) * 2^(bits dropped)
//   fptoui.sat double %x to i128  ->  (fptoui.sat %x / 2^64) << 64 | fptoui.sat what is left
//
// The lowest of the 64 bits is set if any dropped bit is, so the one rounding is that of the whole
// number. In the other direction each step is exact.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

llvm::Value* floatFromWide(llvm::IRBuilder<>& builder, llvm::Value* wide, llvm::Type* type,
                           bool isSigned) {
  llvm::Type* wideType = wide->getType();
  llvm::Type* word = builder.getInt64Ty();
  llvm::Value* size =
      isSigned ? builder.CreateBinaryIntrinsic(llvm::Intrinsic::abs, wide, builder.getFalse())
               : wide;
  llvm::Value* high = builder.CreateTrunc(builder.CreateLShr(size, 64), word);
  llvm::Value* dropped = builder.CreateSub(
      builder.getInt64(64),
      builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, high, builder.getFalse()));
  llvm::Value* distance = builder.CreateZExt(dropped, wideType);
  llvm::Value* top = builder.CreateLShr(size, distance);
  llvm::Value* sticky = builder.CreateICmpNE(builder.CreateShl(top, distance), size);
  llvm::Value* bits =
      builder.CreateOr(builder.CreateTrunc(top, word), builder.CreateZExt(sticky, word));

  llvm::Type* working = type->isDoubleTy() ? type : builder.getFloatTy();
  llvm::Value* scale = builder.CreateBitCast(
      builder.CreateShl(builder.CreateAdd(dropped, builder.getInt64(1023)), 52),
      builder.getDoubleTy());
  llvm::Value* result =
      builder.CreateFMul(builder.CreateUIToFP(bits, working), builder.CreateFPCast(scale, working));
  if (isSigned)
    result = builder.CreateSelect(builder.CreateIsNeg(wide), builder.CreateFNeg(result), result);
  return builder.CreateFPCast(result, type);
}

llvm::Value* wideFromFloat(llvm::IRBuilder<>& builder, llvm::Value* value, bool isSigned) {
  llvm::Type* wideType = builder.getInt128Ty();
  llvm::Type* real = builder.getDoubleTy();
  const auto constant = [&](double number) { return llvm::ConstantFP::get(real, number); };
  const auto toWord = [&](llvm::Value* number) {
    return builder.CreateIntrinsic(builder.getInt64Ty(), llvm::Intrinsic::fptoui_sat, {number});
  };
  value = builder.CreateFPCast(value, real);
  llvm::Value* size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value);
  llvm::Value* high = toWord(builder.CreateFMul(size, constant(0x1p-64)));
  llvm::Value* low = toWord(builder.CreateFSub(
      size, builder.CreateFMul(builder.CreateUIToFP(high, real), constant(0x1p64))));
  llvm::Value* result = builder.CreateOr(builder.CreateShl(builder.CreateZExt(high, wideType), 64),
                                         builder.CreateZExt(low, wideType));
  if (isSigned)
    result = builder.CreateSelect(builder.CreateFCmpOLT(value, constant(0)),
                                  builder.CreateNeg(result), result);

  using llvm::APSInt;
  result =
      builder.CreateSelect(builder.CreateFCmpOGE(value, constant(isSigned ? 0x1p127 : 0x1p128)),
                           builder.getInt(APSInt::getMaxValue(128, !isSigned)), result);
  // NaN gives zero.
  result = builder.CreateSelect(builder.CreateFCmpOLE(value, constant(isSigned ? -0x1p127 : 0)),
                                builder.getInt(APSInt::getMinValue(128, !isSigned)), result);
  return builder.CreateSelect(builder.CreateFCmpUNO(value, value), builder.getIntN(128, 0), result);
}

bool isWide(const llvm::Type* type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() > 64 &&
         type->getIntegerBitWidth() <= 128;
}

llvm::Value* expandedConversion(llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  const llvm::Intrinsic::ID id = call ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
  const bool isSigned = llvm::isa<llvm::SIToFPInst, llvm::FPToSIInst>(instruction) ||
                        id == llvm::Intrinsic::fptosi_sat;
  llvm::Type* type = instruction.getType();
  llvm::IRBuilder<> builder(&instruction);
  if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(instruction)) {
    llvm::Value* wide = instruction.getOperand(0);
    if (!isWide(wide->getType())) return nullptr;
    return floatFromWide(builder, builder.CreateIntCast(wide, builder.getInt128Ty(), isSigned),
                         type, isSigned);
  }
  if (!isWide(type) ||
      !(isSigned || id == llvm::Intrinsic::fptoui_sat || llvm::isa<llvm::FPToUIInst>(instruction)))
    return nullptr;
  return builder.CreateTrunc(wideFromFloat(builder, instruction.getOperand(0), isSigned), type);
}

}  // namespace

void expandWideConversions(llvm::Module& module, Changes& changes) {
  for (llvm::Instruction* instruction : instructionsOf<llvm::Instruction>(module)) {
    if (!llvm::isa<llvm::CastInst, llvm::IntrinsicInst>(instruction)) continue;
    if (llvm::Value* expanded = expandedConversion(*instruction)) {
      changes.record(*instruction, "converted without a library call");
      replace(*instruction, expanded);
    }
  }
}

}  // namespace reedcc
