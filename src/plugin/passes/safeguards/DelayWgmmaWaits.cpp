// Attention kernels overlap their softmax with a wgmma by writing it in front of the wait. ptxas
// sees no dependence between the two and may wait first, so that the cores take turns. It keeps a
// wait behind a store, so this adds one that never runs and depends on the first exponentials.
//
//   %e = ex2 …;  wgmma.wait_group  ->  …;  if ((%e | 2^31) == %nctaid.x) store;  wgmma.wait_group
//
// No grid is 2^31 blocks wide, which ptxas does not know. A branch would hold the wait too, but
// also keeps the arithmetic on its two sides from being mixed, and that costs more than it gains.
#include "passes/Utilities.h"

namespace reedcc {
namespace {

constexpr size_t fewestExponentials = 16, mostAwaited = 6;

bool isExponential(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && call->getType()->isFloatTy() &&
         (isAsmWith(*call, "ex2.") ||
          call->getCalledOperand()->getName().starts_with("llvm.nvvm.ex2."));
}

void awaitBefore(llvm::Instruction& wait, llvm::ArrayRef<llvm::Value*> values) {
  std::string text = "{ .reg .b32 width, bits; .reg .pred never; mov.b32 bits, 0x80000000; ";
  llvm::SmallVector<llvm::Value*> awaited;
  const size_t step = llvm::divideCeil(values.size(), mostAwaited);
  for (size_t back = 0; back < values.size(); back += step) {
    text += "or.b32 bits, bits, $" + std::to_string(awaited.size()) + "; ";
    awaited.push_back(values[values.size() - 1 - back]);
  }
  text +=
      "mov.u32 width, %nctaid.x; setp.eq.u32 never, bits, width; "
      "@never st.volatile.shared.b32 [bits], bits; }";
  llvm::IRBuilder<> builder(&wait);
  const llvm::SmallVector<llvm::Type*> types(awaited.size(), builder.getFloatTy());
  const llvm::SmallVector<llvm::StringRef> constraints(awaited.size(), "f");
  builder.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(builder.getVoidTy(), types, false), text,
                           llvm::join(constraints, ","), /*hasSideEffects=*/true),
      awaited);
}

}  // namespace

void delayWgmmaWaits(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  for (llvm::BasicBlock& block : function) {
    llvm::SmallVector<llvm::Value*> exponentials;
    for (llvm::Instruction& instruction : block) {
      if (isExponential(instruction)) exponentials.push_back(&instruction);
      if (!isAsmWith(instruction, "wgmma.")) continue;
      if (isAsmWith(instruction, "wgmma.wait_group") && exponentials.size() >= fewestExponentials) {
        // A thread holds two rows. Awaiting both would put off the first one's exponentials.
        awaitBefore(instruction, llvm::ArrayRef(exponentials).take_front(exponentials.size() / 2));
        changes.record(instruction, "stays behind the softmax");
      }
      exponentials.clear();
    }
  }
}

}  // namespace reedcc
