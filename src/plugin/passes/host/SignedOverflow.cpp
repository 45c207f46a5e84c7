// Programs that check `i * i` against a GPU's results pass with GCC, where it wraps round in
// practice, so here signed arithmetic wraps. But loops are fast only if their counters and indices
// are known not to, and GCC counts on that as well. Those get their promise back.
//
//   wrap-signed-arithmetic  mul nsw %i, %n   ->  mul %i, %n, !reedcc.signed
//   keep-index-promises     … used only as an index  ->  mul nsw %i, %n
//
// The first runs before any optimisation. The second runs before any that rewrites arithmetic, so
// it gives back only what the source promised, and a legal program keeps its meaning.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr char signedMark[] = "reedcc.signed";

// An element's address, or a container's operator[].
bool isSubscript(const User& user) {
  const auto* call = dyn_cast<CallBase>(&user);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee != nullptr) return callee->getName().drop_back().ends_with("ixE");
  return isa<GetElementPtrInst>(user);
}

// Whether `step` advances the counter on which a loop ends.
bool advancesCounter(const Instruction& step, const LoopInfo& loops) {
  const Loop* loop = loops.getLoopFor(step.getParent());
  const auto* counter = dyn_cast<PHINode>(step.getOperand(0));
  if (loop == nullptr || counter == nullptr || counter->getParent() != loop->getHeader() ||
      !is_contained({Instruction::Add, Instruction::Sub}, step.getOpcode()) ||
      !loop->isLoopInvariant(step.getOperand(1)) || !is_contained(counter->operands(), &step))
    return false;
  const auto endsLoop = [&](const User* user) {
    const auto* test = dyn_cast<ICmpInst>(user);
    return test != nullptr && loop->contains(test) && loop->isLoopExiting(test->getParent());
  };
  return any_of(counter->users(), endsLoop) || any_of(step.users(), endsLoop);
}

// The arithmetic whose results reach nothing but subscripts.
SmallPtrSet<const Value*, 32> indexArithmetic(const Function& function) {
  SmallPtrSet<const Value*, 32> indices;
  SmallVector<const Value*> doubted;
  for (const Instruction& instruction : instructions(function)) {
    if (!instruction.hasMetadata(signedMark) && !isa<SExtInst, PHINode>(instruction)) continue;
    indices.insert(&instruction);
    doubted.push_back(&instruction);
  }
  const auto usesAsIndex = [&](const User* user) {
    return indices.contains(user) || isSubscript(*user);
  };
  while (!doubted.empty()) {
    const Value* value = doubted.pop_back_val();
    if (!indices.contains(value) || all_of(value->users(), usesAsIndex)) continue;
    indices.erase(value);
    append_range(doubted, cast<Instruction>(value)->operands());
  }
  return indices;
}

}  // namespace

void wrapSignedArithmetic(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : instructions(function)) {
    if (auto* call = dyn_cast<IntrinsicInst>(&instruction);
        call != nullptr && call->getIntrinsicID() == Intrinsic::abs) {
      call->setArgOperand(1, ConstantInt::getFalse(function.getContext()));
    } else if (isa<OverflowingBinaryOperator>(instruction) && instruction.hasNoSignedWrap()) {
      instruction.setHasNoSignedWrap(false);
      instruction.setMetadata(signedMark, MDNode::get(function.getContext(), {}));
    } else {
      continue;
    }
    changes.record(instruction, "wraps round");
  }
}

void keepIndexPromises(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const auto indices = indexArithmetic(function);
  for (Instruction& instruction : instructions(function)) {
    if (!instruction.hasMetadata(signedMark)) continue;
    instruction.setMetadata(signedMark, nullptr);
    if (!indices.contains(&instruction) &&
        !advancesCounter(instruction, analyses.getResult<LoopAnalysis>(function)))
      continue;
    instruction.setHasNoSignedWrap();
    changes.record(instruction, "is an index, and does not wrap");
  }
}

}  // namespace reedcc
