// Which values to compute again, rather than hold them in registers through a loop.
#pragma once

#include <llvm/IR/Instruction.h>

#include <vector>

namespace reedcc {

// Costs are in sixteenths of an instruction.
inline constexpr int64_t costOfInstruction = 16;
inline constexpr int64_t costOfSpill = 6 * costOfInstruction;

struct RepeatedValues {
  // Integer arithmetic without effects, in no order.
  std::vector<llvm::Instruction*> instructions;
  int freedRegisters = 0;
};

// A minimum cut weighs the registers that stay live, at `worth` each, against the instructions that
// make the `needed` values from others.
RepeatedValues chooseRepeated(llvm::ArrayRef<llvm::Value*> needed, int64_t worth,
                              llvm::function_ref<bool(const llvm::Value&)> isLiveAnyway);

}  // namespace reedcc
