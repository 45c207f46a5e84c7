// Which values to compute again, rather than hold them in registers through a loop, and where.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace reedcc {

// Costs are in sixteenths of an instruction.
inline constexpr int64_t costOfInstruction = 16;
inline constexpr int64_t costOfSpill = 6 * costOfInstruction;

// The place of each reachable block in reverse post-order.
using BlockOrder = llvm::DenseMap<const llvm::BasicBlock*, unsigned>;
BlockOrder blockOrderOf(const llvm::Function& function);

struct RepeatedValues {
  // Integer arithmetic without effects. Users come before their operands.
  std::vector<llvm::Instruction*> instructions;
  int freedRegisters = 0;
};

// A minimum cut weighs the registers that stay live, at `worth` each, against the instructions that
// make the `needed` values from others.
RepeatedValues chooseRepeated(llvm::ArrayRef<llvm::Value*> needed, int64_t worth,
                              const BlockOrder& order,
                              llvm::function_ref<bool(const llvm::Value&)> isLiveAnyway);

// As late as a copy for `place` can stand directly in `loop`, or in no loop if that is null.
llvm::Instruction* outsideInnerLoops(const llvm::Loop* loop, llvm::Instruction* place,
                                     const llvm::LoopInfo& loops,
                                     const llvm::DominatorTree& dominators);

}  // namespace reedcc
