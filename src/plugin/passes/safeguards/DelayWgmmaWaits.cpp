// Attention kernels overlap their softmax with a wgmma by writing it in front of the wait. ptxas
// sees no dependence between the two and may wait first, so that the cores take turns. It keeps a
// wait behind a store, so this adds one that never runs and depends on the last exponential.
//
//   %e = ex2 …;  wgmma.wait_group  ->  …;  if ((%e | 2^31) == %nctaid.x) store;  wgmma.wait_group
//
// No grid is 2^31 blocks wide, which ptxas does not know. A branch would hold the wait too, but
// also keeps the arithmetic on its two sides from being mixed, and that costs more than it gains.
#include "passes/registers/RegisterPressure.h"

namespace reedcc {
namespace {

// The dependence also narrows ptxas's choices. That cost more than it gained for a smaller softmax,
// and for kernels with fewer registers, which the longer live ranges made spill.
constexpr size_t fewestExponentials = 80;
constexpr unsigned fewestRegisters = 160;

bool isExponential(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && call->getType()->isFloatTy() &&
         (isAsmWith(*call, "ex2.") ||
          call->getCalledOperand()->getName().starts_with("llvm.nvvm.ex2."));
}

void awaitBefore(llvm::Instruction& wait, llvm::Value* value) {
  constexpr llvm::StringLiteral text =
      "{ .reg .b32 width, bits; .reg .pred never; mov.u32 width, %nctaid.x; "
      "or.b32 bits, $0, 0x80000000; setp.eq.u32 never, bits, width; "
      "@never st.volatile.shared.b32 [bits], bits; }";
  llvm::IRBuilder<> builder(&wait);
  auto* type = llvm::FunctionType::get(builder.getVoidTy(), value->getType(), false);
  builder.CreateCall(llvm::InlineAsm::get(type, text, "f", /*hasSideEffects=*/true), value);
}

}  // namespace

void delayWgmmaWaits(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  if (registerBudget(function) < fewestRegisters) return;
  for (llvm::BasicBlock& block : function) {
    llvm::SmallVector<llvm::Value*> exponentials;
    for (llvm::Instruction& instruction : block) {
      if (isExponential(instruction)) exponentials.push_back(&instruction);
      if (!isAsmWith(instruction, "wgmma.")) continue;
      if (isAsmWith(instruction, "wgmma.wait_group") && exponentials.size() >= fewestExponentials) {
        awaitBefore(instruction, exponentials.back());
        changes.record(instruction, "stays behind the softmax");
      }
      exponentials.clear();
    }
  }
}

}  // namespace reedcc
