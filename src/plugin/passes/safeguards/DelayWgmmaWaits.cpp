// Attention kernels overlap their softmax with a wgmma by writing it in front of the wait. ptxas
// sees no dependence between the two and may wait first, so that the cores take turns. It keeps a
// wait behind a store, so this adds one that never runs and depends on the last exponential.
//
//   %e = ex2 …;  wgmma.wait_group  ->  …;  if ((%e | 2^31) == %nctaid.x) store;  wgmma.wait_group
//
// No grid is 2^31 blocks wide, which ptxas does not know. A branch would hold the wait too, but
// also keeps the arithmetic on its two sides from being mixed, and that costs more than it gains.
//
// With few registers the longer live ranges would spill. There the store depends only on the rows'
// maxima, and stands before the shuffles that join them.
#include <llvm/ADT/SetVector.h>

#include "passes/registers/RegisterPressure.h"

namespace reedcc {
namespace {

// The dependence also narrows ptxas's choices. That cost more than it gained for a smaller softmax.
constexpr size_t fewestExponentials = 80, fewestComparisons = 32;
constexpr unsigned fewestRegistersForExponentials = 160;

bool callsIntrinsic(const llvm::Instruction& instruction, llvm::StringRef prefix) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && call->getType()->isFloatTy() &&
         call->getCalledOperand()->getName().starts_with(prefix);
}

bool isExponential(const llvm::Instruction& instruction) {
  return callsIntrinsic(instruction, "llvm.nvvm.ex2.") ||
         (instruction.getType()->isFloatTy() && isAsmWith(instruction, "ex2."));
}

bool isMaximum(const llvm::Instruction& instruction) {
  return callsIntrinsic(instruction, "llvm.max") || callsIntrinsic(instruction, "llvm.nvvm.fmax.");
}

bool isShuffle(const llvm::Instruction& instruction) {
  return callsIntrinsic(instruction, "llvm.nvvm.shfl.") || isAsmWith(instruction, "shfl.");
}

void awaitBefore(llvm::Instruction& place, llvm::ArrayRef<llvm::Value*> values) {
  std::string text = "{ .reg .b32 width, bits; .reg .pred never; mov.u32 width, %nctaid.x; ";
  for (size_t index = 0; index < values.size(); ++index)
    text += "or.b32 bits, $" + std::to_string(index) + (index == 0 ? ", 0x80000000; " : ", bits; ");
  text += "setp.eq.u32 never, bits, width; @never st.volatile.shared.b32 [bits], bits; }";
  llvm::IRBuilder<> builder(&place);
  const std::string constraints = llvm::join(std::vector<llvm::StringRef>(values.size(), "f"), ",");
  callVolatileAsm(builder, builder.getVoidTy(), text, constraints, values);
}

void awaitExponentials(llvm::BasicBlock& block, Changes& changes) {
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

void awaitMaxima(llvm::BasicBlock& block, Changes& changes) {
  size_t comparisons = 0;
  llvm::SmallSetVector<llvm::Value*, 4> rowMaxima;
  for (llvm::Instruction& instruction : block) {
    if (isMaximum(instruction)) {
      ++comparisons;
      for (llvm::Value* operand : instruction.operands()) rowMaxima.remove(operand);
      rowMaxima.insert(&instruction);
    }
    if (!isShuffle(instruction) && !isAsmWith(instruction, "wgmma.")) continue;
    if (isShuffle(instruction) && comparisons >= fewestComparisons) {
      awaitBefore(instruction, rowMaxima.getArrayRef());
      changes.record(instruction, "stays behind the maxima of all rows");
    }
    comparisons = 0;
    rowMaxima.clear();
  }
}

}  // namespace

void delayWgmmaWaits(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  const auto waits = [](const llvm::Instruction& step) {
    return isAsmWith(step, "wgmma.wait_group");
  };
  if (llvm::none_of(llvm::instructions(function), waits)) return;
  const bool hasRoom = registerBudget(function) >= fewestRegistersForExponentials;
  for (llvm::BasicBlock& block : function)
    (hasRoom ? awaitExponentials : awaitMaxima)(block, changes);
}

}  // namespace reedcc
