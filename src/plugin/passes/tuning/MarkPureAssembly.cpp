// Half-precision arithmetic and parts of libdevice are inline assembly, which LLVM assumes to talk
// to other threads or to write memory. That pins it, and the loads around it, in place.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/Regex.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

// Signs of memory, special registers, control flow, the carry flag or other threads.
constexpr std::array kImpureWords{"[",    "%",    "bra",  "call",  "ret",   "exit",   "trap",
                                  ".cc",  "addc", "subc", "madc",  "sync",  "bar",    "activemask",
                                  "vote", "shfl", "tex",  "fence", "sleep", "alloca", "stack"};

// A register that another statement declares and sets.
bool usesOuterName(StringRef text) {
  static const Regex namedOperand("@|,[ \t!]*[A-Za-z_]");
  return !text.contains(".reg") && namedOperand.match(text);
}

bool isArithmetic(const CallInst& call) {
  const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
  return assembly != nullptr && !assembly->hasSideEffects() && !call.getType()->isVoidTy() &&
         !assembly->getConstraintString().contains("memory") &&
         !usesOuterName(assembly->getAsmString()) && none_of(kImpureWords, [&](const char* word) {
           return assembly->getAsmString().contains(word);
         });
}

// Only an intrinsic can be moved out of a branch, and with it half of powf out of a loop.
bool isReciprocal(const CallInst& call) {
  return call.getType()->isFloatTy() && call.arg_size() == 1 &&
         call.getArgOperand(0)->getType()->isFloatTy() &&
         cast<InlineAsm>(call.getCalledOperand())->getAsmString() == "rcp.approx.ftz.f32 $0,$1;";
}

}  // namespace

bool markPureAssembly(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr || !isArithmetic(*call)) continue;
    changed = true;
    if (isReciprocal(*call)) {
      CallInst* reciprocal = IRBuilder<>(call).CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f,
                                                               {call->getArgOperand(0)});
      reciprocal->getCalledFunction()->setSpeculatable();
      call->replaceAllUsesWith(reciprocal);
      call->eraseFromParent();
      continue;
    }
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    call->addFnAttr(Attribute::WillReturn);
    call->removeFnAttr(Attribute::Convergent);
  }
  return changed;
}

}  // namespace reedcc::tuning
