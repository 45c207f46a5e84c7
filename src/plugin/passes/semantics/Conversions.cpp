// With nvcc, a conversion from floating point to integer is one cvt instruction: it saturates at
// 32 or 64 bits, and a narrower type takes the low bits of that. The optimiser gets LLVM's
// saturating conversions, which it can fold, and the back end gets the bare instruction.
//
//   call i8 @llvm.fptosi.sat(float %x)  ->  trunc (call i32 @llvm.fptosi.sat(float %x)) to i8
//   call i32 @llvm.fptosi.sat(float %x) ->  call i32 @llvm.nvvm.f2i.rz(float %x)
//
// All forms agree on the numbers that fit, which are all that C++ defines.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

namespace intrinsic = llvm::Intrinsic;

std::vector<llvm::IntrinsicInst*> conversions(llvm::Module& module) {
  std::vector<llvm::IntrinsicInst*> found;
  for (llvm::Function& function : module) {
    if (function.getIntrinsicID() != intrinsic::fptosi_sat &&
        function.getIntrinsicID() != intrinsic::fptoui_sat)
      continue;
    const llvm::Type* source = function.getArg(0)->getType();
    if (!source->isFloatTy() && !source->isDoubleTy()) continue;
    for (llvm::User* user : function.users())
      found.push_back(llvm::cast<llvm::IntrinsicInst>(user));
  }
  return found;
}

intrinsic::ID instructionFor(const llvm::IntrinsicInst& conversion) {
  // By source, then by target: int, unsigned, long long, unsigned long long.
  constexpr intrinsic::ID fromDouble[] = {intrinsic::nvvm_d2i_rz, intrinsic::nvvm_d2ui_rz,
                                          intrinsic::nvvm_d2ll_rz, intrinsic::nvvm_d2ull_rz};
  constexpr intrinsic::ID fromFloat[] = {intrinsic::nvvm_f2i_rz, intrinsic::nvvm_f2ui_rz,
                                         intrinsic::nvvm_f2ll_rz, intrinsic::nvvm_f2ull_rz};
  const unsigned target = 2 * conversion.getType()->isIntegerTy(64) +
                          (conversion.getIntrinsicID() == intrinsic::fptoui_sat);
  return (conversion.getArgOperand(0)->getType()->isDoubleTy() ? fromDouble : fromFloat)[target];
}

}  // namespace

void widenConversions(llvm::Module& module, Changes& changes) {
  for (llvm::IntrinsicInst* conversion : conversions(module)) {
    if (conversion->getType()->getIntegerBitWidth() >= 32) continue;
    changes.record(*conversion, "converted by way of 32 bits");
    llvm::IRBuilder<> builder(conversion);
    llvm::Value* wide = builder.CreateIntrinsic(builder.getInt32Ty(), conversion->getIntrinsicID(),
                                                {conversion->getArgOperand(0)});
    replace(*conversion, builder.CreateTrunc(wide, conversion->getType()));
  }
}

void lowerConversions(llvm::Module& module, Changes& changes) {
  for (llvm::IntrinsicInst* conversion : conversions(module)) {
    if (!conversion->getType()->isIntegerTy(32) && !conversion->getType()->isIntegerTy(64))
      continue;
    changes.record(*conversion, "lowered to cvt");
    replace(*conversion,
            llvm::IRBuilder<>(conversion)
                .CreateIntrinsic(instructionFor(*conversion), {conversion->getArgOperand(0)}));
  }
}

}  // namespace reedcc
