// Half-precision arithmetic and parts of libdevice are inline PTX, which LLVM assumes to talk to
// other threads or to write memory. That pins it, and the loads around it, in place.
//
//   call asm "add.f16 $0, $1, $2;" convergent  ->  call asm "…" memory(none) nounwind willreturn
//   call asm "rcp.approx.ftz.f32 $0,$1;"       ->  call @llvm.nvvm.rcp.approx.ftz.f
//
// The statement is not volatile, and every instruction in it is known to be plain arithmetic on
// its operands and on registers of its own.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/Utilities.h"
#include "passes/semantics/AsmEffects.h"

using namespace llvm;

namespace reedcc {
namespace {

bool isArithmetic(const CallInst& call) {
  const InlineAsm* assembly = inlineAsmOf(call);
  return assembly != nullptr && !assembly->hasSideEffects() && !call.getType()->isVoidTy() &&
         !assembly->getConstraintString().contains("memory") &&
         !assembly->getConstraintString().contains('*') &&
         effectOfAsm(assembly->getAsmString()) == AsmEffect::Arithmetic;
}

// Only an intrinsic can be moved out of a branch, and with it half of powf out of a loop.
bool isReciprocal(const CallInst& call) {
  return call.getType()->isFloatTy() && call.arg_size() == 1 &&
         call.getArgOperand(0)->getType()->isFloatTy() &&
         inlineAsmOf(call)->getAsmString() == "rcp.approx.ftz.f32 $0,$1;";
}

}  // namespace

void inferAsmAttributes(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr || !isArithmetic(*call)) continue;
    changes.record(*call, "is plain arithmetic");
    if (isReciprocal(*call)) {
      CallInst* reciprocal = IRBuilder<>(call).CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f,
                                                               {call->getArgOperand(0)});
      reciprocal->getCalledFunction()->setSpeculatable();
      replace(*call, reciprocal);
      continue;
    }
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    call->addFnAttr(Attribute::WillReturn);
    call->removeFnAttr(Attribute::Convergent);
  }
}

}  // namespace reedcc
