// ptxas turns an exact division or root into a branch round a call, and moves no load across that.
// So the loads that follow one in the source go first, and wait for memory together.
//
//   %q = fdiv %a, %b;  %v = load %p  ->  %v = load %p;  %q = fdiv %a, %b
//
// The load stays in its block and passes nothing with a side effect, so it runs as often as before
// and sees the same memory. The address arithmetic that moves with it is safe to speculate.
#include <llvm/Analysis/ValueTracking.h>

#include "passes/Utilities.h"
#include "passes/registers/RegisterPressure.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// Each load holds its registers through all the arithmetic that it passes.
constexpr uint64_t kMostMovedBytes = 16;
constexpr unsigned kDeepestAddress = 6;

Instruction* laterThan(Instruction& place, Value* value) {
  auto* instruction = dyn_cast<Instruction>(value);
  const bool isLater = instruction != nullptr && instruction->getParent() == place.getParent() &&
                       !instruction->comesBefore(&place);
  return isLater ? instruction : nullptr;
}

bool canBeKnownAt(Instruction& place, Value* address, unsigned depth = 0) {
  Instruction* step = laterThan(place, address);
  if (step == nullptr) return true;
  if (depth == kDeepestAddress || step->mayReadFromMemory() ||
      step->getType()->isFPOrFPVectorTy() || !isSafeToSpeculativelyExecute(step))
    return false;
  return all_of(step->operands(),
                [&](Value* operand) { return canBeKnownAt(place, operand, depth + 1); });
}

void moveBefore(Instruction& place, Value* value) {
  Instruction* step = laterThan(place, value);
  if (step == nullptr) return;
  for (Value* operand : step->operands()) moveBefore(place, operand);
  step->moveBefore(place.getIterator());
}

// The call behind a division of doubles takes about half of the registers that full occupancy
// allows.
bool hasRoomBeside(const Instruction& slowMath, std::optional<unsigned>& pressure) {
  if (!slowMath.getType()->isDoubleTy()) return true;
  if (!pressure) pressure = RegisterPressure(*slowMath.getFunction()).peak();
  return *pressure <= pressureAtFullOccupancy / 2 || *pressure > pressureAtFullOccupancy;
}

}  // namespace

void loadBeforeDivision(Function& function, FunctionAnalysisManager&, Changes& changes) {
  std::optional<unsigned> pressure;
  for (BasicBlock& block : function) {
    Instruction* slowMath = nullptr;
    uint64_t movedBytes = 0;
    for (Instruction& instruction : make_early_inc_range(block)) {
      auto* load = dyn_cast<LoadInst>(&instruction);
      if (instruction.mayHaveSideEffects()) {
        slowMath = nullptr;
      } else if (slowMath == nullptr && becomesBranch(instruction) &&
                 hasRoomBeside(instruction, pressure)) {
        slowMath = &instruction;
        movedBytes = 0;
      } else if (slowMath != nullptr && isSimpleGlobalLoad(instruction) &&
                 movedBytes + bytesOf(*load) <= kMostMovedBytes &&
                 canBeKnownAt(*slowMath, load->getPointerOperand())) {
        moveBefore(*slowMath, load);
        movedBytes += bytesOf(*load);
        changes.record(*load, "issued before a division or root");
      }
    }
  }
}

}  // namespace reedcc
