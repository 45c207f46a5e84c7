// ptxas moves no load across a branch. Where a thread has to wait for memory in front of a short
// `if`, the loads behind it go first, and wait together with that one.
//
//   %a = load %p;  if (c) f(%a);  %b = load %q  ->  %a = load %p;  %b = load %q;  if (c) f(%a)
//
// All paths between the two places meet again, without a loop or a side effect, so the load runs as
// often as before and sees the same memory. So does the arithmetic of its address.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Dominators.h>

#include "passes/registers/RegisterPressure.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr unsigned kMostBlocksBetween = 8, kDeepestArithmetic = 8;
constexpr unsigned kMostHoistedRegisters = 4;
// With ptxas's own registers and the hoisted ones, the kernel keeps full occupancy.
constexpr unsigned kHighestPressure = pressureAtFullOccupancy - 2 * kMostHoistedRegisters;

bool isInert(const Instruction& instruction) {
  return !instruction.mayHaveSideEffects() && !becomesBranch(instruction);
}

bool onlyBranchesTo(const BasicBlock& block, const BasicBlock& join,
                    SmallPtrSetImpl<const BasicBlock*>& path, unsigned& budget) {
  if (budget == 0 || !isa<BranchInst>(block.getTerminator()) || !path.insert(&block).second)
    return false;
  --budget;
  const bool meets = all_of(successors(&block), [&](const BasicBlock* next) {
    return next == &join || (all_of(*next, isInert) && onlyBranchesTo(*next, join, path, budget));
  });
  path.erase(&block);
  return meets;
}

// Whether a value that `head` loads is needed before `join`.
bool waitsBefore(const BasicBlock& head, const BasicBlock& join, const DominatorTree& dominators) {
  return any_of(head, [&](const Instruction& instruction) {
    return isSimpleGlobalLoad(instruction) && any_of(instruction.users(), [&](const User* user) {
             return !dominators.dominates(&join, cast<Instruction>(user)->getParent());
           });
  });
}

// Adds what of `join` the value needs, operands first. False if it depends on the branch.
bool collect(Value* value, const BasicBlock& join, SmallSetVector<Instruction*, 8>& steps,
             unsigned depth) {
  auto* step = dyn_cast<Instruction>(value);
  if (step == nullptr || step->getParent() != &join) return true;
  if (depth == kDeepestArithmetic || isa<PHINode>(step) ||
      (depth != 0 && (step->mayReadFromMemory() || isa<CallBase>(step))) ||
      !all_of(step->operands(), [&](Value* one) { return collect(one, join, steps, depth + 1); }))
    return false;
  steps.insert(step);
  return true;
}

}  // namespace

void loadBeforeBranch(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (!isKernel(function)) return;
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  const auto& loops = analyses.getResult<LoopAnalysis>(function);
  std::optional<unsigned> pressure;
  for (BasicBlock& join : function) {
    if (!join.hasNPredecessorsOrMore(2) || !dominators.isReachableFromEntry(&join) ||
        loops.isLoopHeader(&join))
      continue;
    BasicBlock& head = *dominators[&join]->getIDom()->getBlock();
    SmallPtrSet<const BasicBlock*, 8> path;
    unsigned budget = kMostBlocksBetween, hoisted = 0;
    if (!onlyBranchesTo(head, join, path, budget) || !waitsBefore(head, join, dominators)) continue;
    if (!pressure) pressure = RegisterPressure(function).peak();
    if (*pressure > kHighestPressure) return;
    for (Instruction& instruction : make_early_inc_range(join)) {
      if (!isInert(instruction)) break;
      SmallSetVector<Instruction*, 8> steps;
      if (!isSimpleGlobalLoad(instruction) || !collect(&instruction, join, steps, 0)) continue;
      if ((hoisted += registersOf(instruction)) > kMostHoistedRegisters) break;
      for (Instruction* step : steps) step->moveBefore(head.getTerminator()->getIterator());
      changes.record(instruction, "issued before a branch");
    }
  }
}

}  // namespace reedcc
