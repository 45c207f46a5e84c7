// The back end has no arithmetic on __float128, and would crash on it. This refuses a function that
// holds such a value, as in `fadd fp128 %a, %b`. The back end runs after an error too, so the
// function becomes a declaration.
#include <llvm/IR/DiagnosticInfo.h>

#include "passes/Passes.h"

namespace reedcc {

void refuseFloat128(llvm::Module& module, Changes& changes) {
  const auto isQuad = [](const llvm::Value* value) { return value->getType()->isFP128Ty(); };
  for (llvm::Function& function : module) {
    const auto instructions = llvm::instructions(function);
    const auto found = llvm::find_if(instructions, [&](const llvm::Instruction& instruction) {
      return isQuad(&instruction) || llvm::any_of(instruction.operands(), isQuad);
    });
    if (found == instructions.end()) continue;
    module.getContext().diagnose(llvm::DiagnosticInfoUnsupported(
        function,
        "reedcc has no 128-bit floats in device code; use double, or compile this file with nvcc "
        "and link it",
        found->getDebugLoc()));
    changes.record(function, "dropped a refused function");
    function.deleteBody();
    function.setComdat(nullptr);
  }
}

}  // namespace reedcc
