// Tests a flag of the launch once, in front of a loop, and gives each outcome a loop of its own.
// LLVM never does this for a GPU.
//
//   loop { if (clip) A; else B; }  ->  if (clip) loop { A } else loop { B }
//
// The flag has one value in a whole block of threads, so threads that ran the loop together still
// do. The loop might never have tested it, so it is hidden from LLVM, which would call a branch on
// poison undefined.
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/loops/Cleanup.h"
#include "passes/loops/LoopVersions.h"
#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {
namespace {

// In instructions: of one loop, and of all copies in a function.
constexpr unsigned kLargestLoop = 300;
constexpr unsigned kMostAddedSize = 900;
constexpr unsigned kMostCopies = 4;
constexpr unsigned kSizePerSavedInstruction = 40;
// A branch also keeps ptxas from moving code.
constexpr unsigned kCostOfBranch = 4;
constexpr unsigned kDeepestOperand = 6;

bool isSameInBlock(Value* value, unsigned depth = 0) {
  if (isa<ConstantInt, ConstantFP, ConstantPointerNull>(value) || isFixedAtLaunch(value))
    return true;
  if (depth == kDeepestOperand ||
      !isa<BinaryOperator, CastInst, CmpInst, SelectInst, FreezeInst>(value))
    return false;
  return all_of(cast<Instruction>(value)->operands(),
                [&](Value* operand) { return isSameInBlock(operand, depth + 1); });
}

// Such a test costs nothing beside the loop behind it, and mostly only skips an empty one.
bool guardsInnerLoop(const BranchInst& branch, const Loop& loop) {
  return any_of(loop.getLoopsInPreorder(), [&](const Loop* inner) {
    return is_contained(branch.successors(), inner->getLoopPreheader());
  });
}

// The flag whose tests take the greatest share of the loop, if that is worth a copy.
Value* chooseFlag(const Loop& loop, unsigned size) {
  DenseMap<Value*, unsigned> costs;
  Value* best = nullptr;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      if (!canBeCopied(instruction)) return nullptr;
      const auto* branch = dyn_cast<BranchInst>(&instruction);
      const bool isTest = branch != nullptr
                              ? branch->isConditional() && !guardsInnerLoop(*branch, loop)
                              : isa<SelectInst>(instruction);
      if (!isTest) continue;
      Value* flag = instruction.getOperand(0);
      if (isa<Constant>(flag) || !flag->getType()->isIntegerTy(1) || !loop.isLoopInvariant(flag) ||
          !isSameInBlock(flag))
        continue;
      costs[flag] += branch != nullptr ? kCostOfBranch : 1;
      if (costs.lookup(flag) > costs.lookup(best)) best = flag;
    }
  }
  return costs.lookup(best) * kSizePerSavedInstruction >= size ? best : nullptr;
}

void unswitchOn(Value& flag, Loop& loop) {
  ValueToValueMapTy copies;
  BasicBlock* other = addVersion(loop, copies);
  Instruction* entry = loop.getLoopPreheader()->getTerminator();
  IRBuilder<> builder(entry);
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      instruction.replaceUsesOfWith(&flag, builder.getTrue());
      cast<Instruction>(copies[&instruction])->replaceUsesOfWith(&flag, builder.getFalse());
    }
  }
  Value* hidden = hideLowWord(builder, builder.CreateZExt(&flag, builder.getInt32Ty()));
  builder.CreateCondBr(builder.CreateIsNotNull(hidden), loop.getHeader(), other);
  entry->eraseFromParent();
}

// The size of the copy that it made, or 0. Outer loops go first, as their tests run least often.
unsigned unswitchOne(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  LoopInfo& loops = simplifiedLoops(function, analyses);
  for (Loop* loop : loops.getLoopsInPreorder()) {
    const unsigned size = sizeOf(loop->getBlocks());
    Value* flag =
        size <= kLargestLoop && loop->isLoopSimplifyForm() ? chooseFlag(*loop, size) : nullptr;
    if (flag == nullptr) continue;
    changes.record(*loop->getHeader()->getTerminator(), "has a copy for each value of a flag");
    formLCSSARecursively(*loop, analyses.getResult<DominatorTreeAnalysis>(function), &loops,
                         nullptr);
    unswitchOn(*flag, *loop);
    return size;
  }
  return 0;
}

}  // namespace

void unswitchUniform(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (!isKernel(function)) return;
  unsigned added = 0;
  for (unsigned copies = 0; copies < kMostCopies && added < kMostAddedSize; ++copies) {
    const unsigned size = unswitchOne(function, analyses, changes);
    if (size == 0) return;
    added += size;
    cleanUpAfterUnswitching(function, analyses);
  }
}

}  // namespace reedcc
