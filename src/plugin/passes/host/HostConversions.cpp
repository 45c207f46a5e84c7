// GCC turns a constant that is too large for an integer into the nearest one, and leaves other
// numbers to the processor. LLVM would make the constant poison. So clang is asked for saturating
// conversions, which the optimiser folds as GCC does, and those that are left become plain again.
//
//   call i32 @llvm.fptosi.sat(float %x)  ->  fptosi float %x to i32
//
// That is what the source said, and the two agree on all numbers that fit.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/Utilities.h"

namespace reedcc {

void lowerHostConversions(llvm::Function& function, llvm::FunctionAnalysisManager&,
                          Changes& changes) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!call) continue;
    const bool isSigned = call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat;
    if (!isSigned && call->getIntrinsicID() != llvm::Intrinsic::fptoui_sat) continue;
    llvm::Value* number = call->getArgOperand(0);
    if (llvm::isa<llvm::Constant>(number)) continue;
    llvm::IRBuilder<> builder(call);
    builder.setIsFPConstrained(call->isStrictFP());
    changes.record(*call, "left to the processor");
    replace(*call, isSigned ? builder.CreateFPToSI(number, call->getType())
                            : builder.CreateFPToUI(number, call->getType()));
  }
}

}  // namespace reedcc
