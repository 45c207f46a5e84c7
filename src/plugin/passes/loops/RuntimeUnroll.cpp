// Unrolls innermost loops whose length is known only at run time. Unlike LLVM's unroller it handles
// strides such as blockDim.x without a division, issues the loads of a group of iterations
// together, and runs the remainder as straight code.
//
//   do b[i] = f(a[i]);             if (no index wraps && a and b are far apart)
//   while ((i += s) < n);    ->      while (4 iterations are left) { 4 loads; 4 times f and store }
//                                  the original loop, for what is left
//
// - The loop leaves only from its latch, and UnrollPlan counts the iterations that are left, so a
//   group runs only iterations that the loop would have run, in their order.
// - A load moves up only if it runs in every iteration, and passes only stores to other objects or
//   stores that OverlapTest shows to be elsewhere (EarlyLoads). Nothing in such a loop orders
//   memory or ends the thread.
//   A load of the remainder keeps the condition of its iteration; only its address is speculated.
// - A pointer induction replaces an address only while no narrow index wraps (AffineAccesses).
// - A loop with a convergent call is unrolled only if its count is the same in all threads.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/loops/Cleanup.h"
#include "passes/loops/LoopCopier.h"
#include "passes/loops/UnrollPlan.h"
#include "passes/tuning/Hide.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

void setAttributes(Instruction& latchBranch, ArrayRef<StringRef> names, MDNode* inherited) {
  LLVMContext& context = latchBranch.getContext();
  SmallVector<MDNode*> attributes;
  for (const StringRef name : names)
    attributes.push_back(MDNode::get(context, MDString::get(context, name)));
  latchBranch.setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(context, inherited, {"llvm.loop.unroll."}, attributes));
}

// For nvcc, a bare `#pragma unroll` asks nothing of a loop of unknown length. LLVM would make eight
// copies of it, however large.
void dropBarePragma(Loop& loop) {
  if (hasBarePragma(loop))
    loop.setLoopID(makePostTransformationMetadata(loop.getHeader()->getContext(), loop.getLoopID(),
                                                  {"llvm.loop.unroll."}, {}));
}

void markUnrolled(BranchInst& latchBranch) {
  setAttributes(latchBranch, {"reedcc.unrolled", "llvm.loop.unroll.disable"}, nullptr);
}

void resumeOriginal(const UnrollPlan& plan, LoopCopier& copier) {
  copier.resumeOriginal();
  if (plan.pointers) plan.pointers->undo();
  Instruction* branch = plan.loop->getLoopLatch()->getTerminator();
  setAttributes(*branch, {"reedcc.remainder", "llvm.loop.unroll.disable"},
                branch->getMetadata(LLVMContext::MD_loop));
}

// A loop that does `iterations`, a multiple of `factor`, if `isNeeded`.
void repeatGroups(LoopCopier& copier, const UnrollPlan& plan, unsigned factor, Value* iterations,
                  Value* isNeeded) {
  IRBuilder<>& builder = copier.builder();
  const LoopCopier::Point skipped = copier.forkUnless(isNeeded);
  BasicBlock* before = builder.GetInsertBlock();
  const LoopCopier::Point header = copier.beginLoop();
  PHINode* left = builder.CreatePHI(iterations->getType(), 2);
  left->addIncoming(iterations, before);
  copier.copyIterations(factor, plan.early);
  Value* next = builder.CreateSub(left, ConstantInt::get(left->getType(), factor));
  left->addIncoming(next, builder.GetInsertBlock());
  markUnrolled(*copier.repeatIf(builder.CreateIsNotNull(next), header));
  copier.join(skipped);
}

// LLVM would test the parity of `n + 1` on n, which ptxas then loads or keeps as well.
Value* keepAsOneNumber(Value* trips, IRBuilder<>& builder) {
  Value* backedgeCount = nullptr;
  const bool isRewritten = match(trips, m_Add(m_Value(backedgeCount), m_One())) &&
                           (isa<Argument>(backedgeCount) || isa<LoadInst>(backedgeCount));
  return isRewritten ? hideLowWord(builder, trips) : trips;
}

// Appends `count` iterations, a power of two, if `trips` has that bit.
void copyIfNeeded(LoopCopier& copier, const UnrollPlan& plan, Value* trips, unsigned count) {
  IRBuilder<>& builder = copier.builder();
  const LoopCopier::Point without =
      copier.forkUnless(builder.CreateIsNotNull(builder.CreateAnd(trips, count)));
  copier.copyIterations(count, plan.early);
  copier.join(without);
}

// Straight code for each of 3, 1 and 2 iterations, so that their loads wait for memory once. Each
// test has a mask of its own: tests of one value would become a jump table, which is slow.
void copyEachRemainder(LoopCopier& copier, const UnrollPlan& plan, Value* trips) {
  IRBuilder<>& builder = copier.builder();
  for (const unsigned count : {3, 1, 2}) {
    const LoopCopier::Point other = copier.forkUnless(builder.CreateICmpEQ(
        builder.CreateAnd(trips, count), ConstantInt::get(trips->getType(), count)));
    copier.copyIterations(count, plan.early);
    copier.leave(copier.here());
    copier.continueAt(other);
  }
}

// Threads with different counts would run those in turn. Here they share one path.
void copyPredicatedRemainder(LoopCopier& copier, const UnrollPlan& plan, Value* trips) {
  IRBuilder<>& builder = copier.builder();
  Value* count = builder.CreateAnd(trips, 3);
  const LoopCopier::Point without = copier.forkUnless(builder.CreateIsNotNull(count));
  copier.copyCountedIterations(count, 3, plan.early);
  copier.join(without);
}

// Whole groups, then smaller ones as needed. A count that wraps round to zero still works.
void unrollCounted(const UnrollPlan& plan) {
  LoopCopier copier(*plan.loop);
  IRBuilder<>& builder = copier.builder();
  const LoopCopier::Point invalid = copier.forkUnless(plan.progress.isValid);
  Value* backedgeCount = plan.progress.distance;
  const auto number = [&](int64_t n) {
    return ConstantInt::getSigned(backedgeCount->getType(), n);
  };
  const auto reaches = [&](int64_t count) {
    return builder.CreateICmpUGE(backedgeCount, number(count - 1));
  };
  Value* trips = builder.CreateAdd(backedgeCount, number(1));
  const int64_t factor = plan.factor;
  // Each group of such a loop waits for its loads, so the fewest groups are worth more code.
  const bool waitsForMemory = (factor == 8 || factor == 16) && !plan.early.loads.empty();

  // The commonest short loops pass all the larger groups with one test.
  const LoopCopier::Point isShort = copier.forkUnless(factor > 4 ? reaches(4) : builder.getTrue());
  repeatGroups(copier, plan, factor, builder.CreateAnd(trips, number(-factor)), reaches(factor));
  if (waitsForMemory) {
    for (unsigned count = factor / 2; count >= 4; count /= 2)
      copyIfNeeded(copier, plan, trips, count);
  } else if (factor > 4) {
    Value* inFours = builder.CreateAnd(trips, factor - 4);
    repeatGroups(copier, plan, 4, inFours, builder.CreateIsNotNull(inFours));
  }
  copier.join(isShort);
  trips = keepAsOneNumber(trips, builder);
  if (factor > 2 && !plan.isUniform && !plan.early.loads.empty()) {
    copyPredicatedRemainder(copier, plan, trips);
  } else if (waitsForMemory) {
    copyEachRemainder(copier, plan, trips);
  } else {
    if (factor > 2) copyIfNeeded(copier, plan, trips, 2);
    copyIfNeeded(copier, plan, trips, 1);
  }
  copier.leave(copier.here());
  copier.continueAt(invalid);
  resumeOriginal(plan, copier);
}

// Straight code for a loop that runs once. Its early loads need not wait for the test, since the
// loop starts with them anyway.
void peelSingleIteration(const UnrollPlan& plan, LoopCopier& copier) {
  BasicBlock* test = copier.builder().GetInsertBlock();
  const LoopCopier::Point once = copier.forkUnless(plan.repeatsAtAll);
  const LoopCopier::Point repeating = copier.here();
  copier.continueAt(once);
  copier.copyIterations(1, plan.loadsComeFirst ? plan.early : EarlyLoads());
  copier.leave(copier.here());
  test->splice(test->getTerminator()->getIterator(), once.block, once.block->begin(),
               once.block->getTerminator()->getIterator());
  copier.continueAt(repeating);
}

// A loop over groups for as long as a whole one is left and safe; the original does the rest.
// Adds to `gates` the block that a single iteration never enters.
void unrollGuarded(const UnrollPlan& plan, std::vector<BasicBlock*>& gates) {
  LoopCopier copier(*plan.loop);
  IRBuilder<>& builder = copier.builder();
  const Progress& progress = plan.progress;
  const auto reaches = [&](Value* distance, unsigned iterations) {
    Value* count = ConstantInt::get(distance->getType(), iterations);
    return builder.CreateICmpUGE(distance, builder.CreateMul(progress.stride, count));
  };
  if (plan.repeatsAtAll != nullptr) {
    peelSingleIteration(plan, copier);
    gates.push_back(builder.GetInsertBlock());
  }
  const LoopCopier::Point unsafe =
      copier.forkUnless(builder.CreateAnd(progress.isValid, plan.overlap->holdsAtFirst()));
  const LoopCopier::Point tooShort = copier.forkUnless(reaches(progress.distance, plan.factor - 1));

  BasicBlock* before = builder.GetInsertBlock();
  const LoopCopier::Point header = copier.beginLoop();
  PHINode* distance = builder.CreatePHI(progress.distance->getType(), 2);
  distance->addIncoming(progress.distance, before);
  copier.copyIterations(plan.factor, plan.early);
  Value* group =
      builder.CreateMul(progress.stride, ConstantInt::get(distance->getType(), plan.factor));
  distance->addIncoming(builder.CreateSub(distance, group), builder.GetInsertBlock());
  Value* again = builder.CreateAnd(reaches(distance, 2 * plan.factor - 1),
                                   plan.overlap->holdsAgain(*before, *header.block, builder));
  markUnrolled(*copier.repeatIf(again, header));

  copier.leave(copier.forkUnless(reaches(distance, plan.factor)));
  const LoopCopier::Point afterGroups = copier.here();

  copier.continueAt(tooShort);
  // Two iterations that load together win back what the tests have cost.
  if (plan.repeatsAtAll != nullptr && plan.factor > 2) {
    copier.copyIterations(2, plan.early);
    copier.leave(copier.forkUnless(reaches(progress.distance, 2)));
  }
  copier.join(afterGroups);
  copier.join(unsafe);
  resumeOriginal(plan, copier);
}

// Moves arithmetic that only the code behind `gate` needs out of the block in front of it.
void sinkBehind(BasicBlock& gate, const DominatorTree& dominators) {
  const auto isBehind = [&](const Use& use) {
    return dominators.dominates(&gate, placeOf(use)->getParent());
  };
  for (Instruction& value : make_early_inc_range(reverse(*gate.getSinglePredecessor())))
    if (isSafeToSpeculativelyExecute(&value) && !value.mayReadOrWriteMemory() &&
        all_of(value.uses(), isBehind))
      value.moveBefore(gate, gate.getFirstInsertionPt());
}

}  // namespace

void unrollAtRuntime(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  LoopInfo& loops = loopsReadyForCopying(function, analyses);
  if (loops.empty()) return;
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);

  // Copying keeps no analysis up to date, so all plans are made first.
  std::vector<UnrollPlan> plans;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    dropBarePragma(*loop);
    if (!loop->isInnermost()) continue;
    if (std::optional<UnrollPlan> planned = planUnrolling(*loop, evolution, dominators))
      plans.push_back(std::move(*planned));
  }
  if (plans.empty()) return;
  std::vector<BasicBlock*> gates;
  for (const UnrollPlan& planned : plans) {
    changes.record(*planned.loop->getLoopLatch()->getTerminator(),
                   "unrolled by " + Twine(planned.factor) + ", with " +
                       Twine(planned.early.loads.size()) + " early loads and " +
                       Twine(planned.early.mayOverlap.size()) + " overlap tests");
    if (planned.isWindow)
      for (Instruction* load : planned.early.loads)
        load->setMetadata(windowMark, MDNode::get(function.getContext(), {}));
    if (planned.isCounted && planned.early.mayOverlap.empty())
      unrollCounted(planned);
    else
      unrollGuarded(planned, gates);
  }
  dominators.recalculate(function);
  for (BasicBlock* gate : gates) sinkBehind(*gate, dominators);
  removeUnreachableBlocks(function);
  cleanUpAfterUnrolling(function, analyses);
}

}  // namespace reedcc
