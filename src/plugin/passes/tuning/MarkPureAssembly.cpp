// Half-precision arithmetic and parts of libdevice are inline assembly, which LLVM assumes to talk
// to other threads or to write memory. That pins it, and the loads around it, in place.
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {
namespace {

// Signs of memory, special registers, control flow, the carry flag or other threads.
constexpr std::array kImpureWords{"[",    "%",    "bra",  "call",  "ret",   "exit",   "trap",
                                  ".cc",  "addc", "subc", "madc",  "sync",  "bar",    "activemask",
                                  "vote", "shfl", "tex",  "fence", "sleep", "alloca", "stack"};

bool isArithmetic(const CallInst& call) {
  const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand());
  return assembly != nullptr && !assembly->hasSideEffects() && !call.getType()->isVoidTy() &&
         !assembly->getConstraintString().contains("memory") &&
         none_of(kImpureWords,
                 [&](const char* word) { return assembly->getAsmString().contains(word); });
}

}  // namespace

bool markPureAssembly(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr || !isArithmetic(*call)) continue;
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    call->addFnAttr(Attribute::WillReturn);
    call->removeFnAttr(Attribute::Convergent);
    changed = true;
  }
  return changed;
}

}  // namespace reedcc::tuning
