// Refuses a function that holds a __float128, as in `fadd fp128 %a, %b`. The GPU's back end has no
// such arithmetic, and would crash on it. For Windows, LLVM expects the result in a register, and
// MinGW's libraries return it through memory. The back end runs after an error too, so the function
// becomes a declaration.
#include <llvm/IR/DiagnosticInfo.h>

#include "passes/Passes.h"

namespace reedcc {

void refuseFloat128(llvm::Module& module, Changes& changes) {
  const llvm::Triple& target = module.getTargetTriple();
  if (!target.isNVPTX() && !target.isOSWindows()) return;
  const char* advice = target.isNVPTX()
                           ? "reedcc has no 128-bit floats in device code; use double, or compile "
                             "this file with nvcc and link it"
                           : "clang and MinGW's libraries disagree on 128-bit floats; use long "
                             "double, or put this code in a .cpp file and pass -ccbin MinGW's g++";
  const auto isQuad = [](const llvm::Value* value) { return value->getType()->isFP128Ty(); };
  for (llvm::Function& function : module) {
    const auto instructions = llvm::instructions(function);
    const auto found = llvm::find_if(instructions, [&](const llvm::Instruction& instruction) {
      return isQuad(&instruction) || llvm::any_of(instruction.operands(), isQuad);
    });
    if (found == instructions.end()) continue;
    module.getContext().diagnose(
        llvm::DiagnosticInfoUnsupported(function, advice, found->getDebugLoc()));
    changes.record(function, "dropped a refused function");
    function.deleteBody();
    function.setComdat(nullptr);
  }
}

}  // namespace reedcc
