// Unrolls innermost loops whose length is known only at run time. Unlike LLVM's unroller it handles
// strides such as blockDim.x without a division, issues the copies' loads together, and runs the
// remainder as straight code.
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/tuning/Facts.h"
#include "passes/tuning/Hide.h"
#include "passes/tuning/LoopCopier.h"
#include "passes/tuning/LoopStreams.h"
#include "passes/tuning/Tuning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc::tuning {
namespace {

constexpr unsigned kMostCopies = 16;
constexpr unsigned kMostGuardedCopies = 4;
// Beyond this a loop that synchronises gains too little from fewer jumps.
constexpr unsigned kLargestSynchronisingLoop = 24;
// Without stores in the way, ptxas can put off the loads for which it has no registers.
constexpr unsigned kMostEarlyBytes = 128;
constexpr unsigned kMostEarlyBytesAcrossStores = 64;

// The loop has k more iterations after the present one exactly if `distance >= k * stride`.
struct Progress {
  Value* distance;
  Value* stride;
  Value* isValid;
};

struct Plan {
  Loop* loop;
  // Whether the number of iterations is cheap to compute.
  bool isCounted;
  unsigned copies;
  EarlyLoads early;
  std::optional<OverlapTest> overlap;
  Progress progress;
  std::optional<AdvancingPointers> pointers;
  // Whether there is a second iteration, if that is to be tested before all else.
  Value* repeatsAtAll;
};

bool anyInstruction(const Loop& loop, function_ref<bool(const Instruction&)> matches) {
  return any_of(loop.blocks(), [&](const BasicBlock* block) { return any_of(*block, matches); });
}

bool hasSimpleShape(const Loop& loop) {
  return loop.isLoopSimplifyForm() && loop.getExitingBlock() == loop.getLoopLatch() &&
         isa<BranchInst>(loop.getLoopLatch()->getTerminator()) &&
         !anyInstruction(loop, std::not_fn(canBeCopied));
}

bool synchronises(const Loop& loop) {
  return anyInstruction(loop, [](const Instruction& instruction) {
    return isa<CallBase>(instruction) && cast<CallBase>(instruction).isConvergent();
  });
}

// Whether the loop tests the parity of a counter, which two copies would settle.
bool alternates(const Loop& loop, ScalarEvolution& evolution) {
  return anyInstruction(loop, [&](const Instruction& instruction) {
    if (!instruction.getType()->isIntegerTy() || !match(&instruction, m_And(m_Value(), m_One())))
      return false;
    const auto* series = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(instruction.getOperand(0)));
    return series != nullptr && series->getLoop() == &loop;
  });
}

bool isSameInAllThreads(const SCEV* count) {
  return !SCEVExprContains(count, [](const SCEV* part) {
    const auto* leaf = dyn_cast<SCEVUnknown>(part);
    return isa<SCEVAddRecExpr>(part) || (leaf != nullptr && !isFixedAtLaunch(leaf->getValue()));
  });
}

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
  if (getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable") ||
      getBooleanLoopAttribute(&loop, "llvm.loop.unroll.full"))
    loop.setLoopID(makePostTransformationMetadata(loop.getHeader()->getContext(), loop.getLoopID(),
                                                  {"llvm.loop.unroll."}, {}));
}

// A loop of the form `do ... while ((i += stride) < bound)`.
struct StridedCounter {
  Value* start;
  Value* stride;
  Value* bound;
  CmpInst::Predicate less;
};

std::optional<StridedCounter> findStridedCounter(const Loop& loop) {
  auto* branch = cast<BranchInst>(loop.getLoopLatch()->getTerminator());
  auto* test = dyn_cast<ICmpInst>(branch->getCondition());
  if (test == nullptr) return std::nullopt;
  CmpInst::Predicate less = branch->getSuccessor(0) == loop.getHeader()
                                ? test->getPredicate()
                                : test->getInversePredicate();
  Value* next = test->getOperand(0);
  Value* bound = test->getOperand(1);
  if (loop.isLoopInvariant(next)) {
    std::swap(next, bound);
    less = CmpInst::getSwappedPredicate(less);
  }
  if (!ICmpInst::isLT(less) || !loop.isLoopInvariant(bound) ||
      next->getType()->getScalarSizeInBits() < 32)
    return std::nullopt;
  for (PHINode& phi : loop.getHeader()->phis()) {
    Value* stride = nullptr;
    if (phi.getIncomingValueForBlock(loop.getLoopLatch()) == next &&
        match(next, m_c_Add(m_Specific(&phi), m_Value(stride))) && loop.isLoopInvariant(stride))
      return StridedCounter{phi.getIncomingValueForBlock(loop.getLoopPreheader()), stride, bound,
                            less};
  }
  return std::nullopt;
}

Progress progressOf(const StridedCounter& counter, IRBuilder<>& builder) {
  const unsigned width = counter.start->getType()->getIntegerBitWidth();
  Value* one = builder.getIntN(width, 1);
  // Small enough that twice the number of copies times the stride cannot overflow.
  const APInt longestStride = APInt::getOneBitSet(width, width - 6);
  const APInt highest =
      CmpInst::isSigned(counter.less) ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width);
  Value* isValid = builder.CreateAnd(
      {builder.CreateICmpULT(builder.CreateSub(counter.stride, one), builder.getInt(longestStride)),
       // A counter that wraps round past the bound would go on.
       builder.CreateICmp(counter.less, counter.bound, builder.getInt(highest - longestStride)),
       builder.CreateICmp(counter.less, counter.start, counter.bound)});
  return {builder.CreateSub(builder.CreateSub(counter.bound, one), counter.start), counter.stride,
          isValid};
}

bool isCheap(const SCEV* count) {
  return !isa<SCEVCouldNotCompute>(count) && count->getType()->getIntegerBitWidth() >= 32 &&
         !SCEVExprContains(count, [](const SCEV* part) {
           const auto* division = dyn_cast<SCEVUDivExpr>(part);
           return division != nullptr && !isa<SCEVConstant>(division->getRHS());
         });
}

unsigned largestBody(const Loop& loop, unsigned copies) {
  if (copies > 8) return loop.getNumBlocks() == 1 ? 160 : 0;
  return copies > 4 ? 128 : 240;
}

unsigned chooseCopies(const Loop& loop, const EarlyLoads& early, bool isCounted,
                      ScalarEvolution& evolution) {
  const unsigned size = sizeOf(loop.getBlocks());
  const unsigned mostTrips = evolution.getSmallConstantMaxTripCount(&loop);
  unsigned copies = isCounted && early.mayOverlap.empty() ? kMostCopies : kMostGuardedCopies;
  const unsigned mostBytes = early.passStores ? kMostEarlyBytesAcrossStores : kMostEarlyBytes;
  while (copies > 1 && (copies * size > largestBody(loop, copies) ||
                        copies * early.bytes > mostBytes || (mostTrips != 0 && copies > mostTrips)))
    copies /= 2;
  return copies;
}

std::optional<Plan> plan(Loop& loop, ScalarEvolution& evolution, const DominatorTree& dominators) {
  const std::optional<int> asked = getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count");
  const bool canObey = asked && *asked <= 32 && isPowerOf2_32(*asked);
  if ((hasUnrollTransformation(&loop) != TM_Unspecified && !canObey) || !hasSimpleShape(loop))
    return std::nullopt;
  const SCEV* repeats = evolution.getBackedgeTakenCount(&loop);
  const bool isCounted = isCheap(repeats);
  // Threads that work together must all take the same way through the copies.
  const bool isLockstep = synchronises(loop);
  if (isLockstep && (!isCounted || !isSameInAllThreads(repeats))) return std::nullopt;
  const std::optional<StridedCounter> counter = findStridedCounter(loop);
  Plan plan{.loop = &loop, .isCounted = isCounted};
  if (!isLockstep) plan.early = findEarlyLoads(loop, evolution, dominators);
  if (!isCounted && (!counter || plan.early.loads.empty())) return std::nullopt;
  plan.copies = asked ? *asked : chooseCopies(loop, plan.early, isCounted, evolution);
  if (isLockstep && !asked && sizeOf(loop.getBlocks()) > kLargestSynchronisingLoop)
    plan.copies = std::min(plan.copies, alternates(loop, evolution) ? 2U : 1U);
  if (plan.copies < 2) return std::nullopt;

  SCEVExpander expander(evolution, "unroll");
  Instruction* beforeLoop = loop.getLoopPreheader()->getTerminator();
  IRBuilder<> builder(beforeLoop);
  plan.overlap.emplace(plan.early, plan.copies, loop, evolution, expander);
  if (isCounted) {
    Value* distance = expander.expandCodeFor(repeats, nullptr, beforeLoop);
    if (!isLockstep) plan.pointers.emplace(loop, distance, evolution, expander);
    plan.progress = {distance, ConstantInt::get(distance->getType(), 1),
                     plan.pointers ? plan.pointers->areValid() : builder.getTrue()};
  } else {
    plan.progress = progressOf(*counter, builder);
    // Where the grid covers the array, a grid-stride loop runs once and is all that a thread does.
    if (loop.isOutermost())
      plan.repeatsAtAll = builder.CreateICmp(
          counter->less, builder.CreateAdd(counter->start, counter->stride), counter->bound);
  }
  return plan;
}

void markUnrolled(BranchInst& latchBranch) {
  setAttributes(latchBranch, {"reedcc.unrolled", "llvm.loop.unroll.disable"}, nullptr);
}

void resumeOriginal(const Plan& plan, LoopCopier& copier) {
  copier.resumeOriginal();
  if (plan.pointers) plan.pointers->undo();
  Instruction* branch = plan.loop->getLoopLatch()->getTerminator();
  setAttributes(*branch, {"reedcc.remainder", "llvm.loop.unroll.disable"},
                branch->getMetadata(LLVMContext::MD_loop));
}

// A loop that does `iterations`, a multiple of `copies`, if `isNeeded`.
void repeatGroups(LoopCopier& copier, const Plan& plan, unsigned copies, Value* iterations,
                  Value* isNeeded) {
  IRBuilder<>& builder = copier.builder();
  const LoopCopier::Point skipped = copier.forkUnless(isNeeded);
  BasicBlock* before = builder.GetInsertBlock();
  const LoopCopier::Point header = copier.beginLoop();
  PHINode* left = builder.CreatePHI(iterations->getType(), 2);
  left->addIncoming(iterations, before);
  copier.copyIterations(copies, plan.early);
  Value* next = builder.CreateSub(left, ConstantInt::get(left->getType(), copies));
  left->addIncoming(next, builder.GetInsertBlock());
  markUnrolled(*copier.repeatIf(builder.CreateIsNotNull(next), header));
  copier.join(skipped);
}

// LLVM would test the parity of `n + 1` on n, which ptxas then loads or keeps as well.
Value* keepAsOneNumber(Value* trips, IRBuilder<>& builder) {
  Value* repeats = nullptr;
  const bool isRewritten = match(trips, m_Add(m_Value(repeats), m_One())) &&
                           (isa<Argument>(repeats) || isa<LoadInst>(repeats));
  return isRewritten ? hideLowWord(builder, trips) : trips;
}

// Whole groups, then groups of four, then two iterations and one as needed. A count that wraps
// round to zero still works.
void unrollCounted(const Plan& plan) {
  LoopCopier copier(*plan.loop);
  IRBuilder<>& builder = copier.builder();
  const LoopCopier::Point invalid = copier.forkUnless(plan.progress.isValid);
  Value* repeats = plan.progress.distance;
  const auto number = [&](int64_t n) { return ConstantInt::getSigned(repeats->getType(), n); };
  const auto reaches = [&](int64_t count) {
    return builder.CreateICmpUGE(repeats, number(count - 1));
  };
  Value* trips = builder.CreateAdd(repeats, number(1));
  const int64_t copies = plan.copies;

  // The commonest short loops pass all the larger groups with one test.
  const LoopCopier::Point isShort = copier.forkUnless(copies > 4 ? reaches(4) : builder.getTrue());
  repeatGroups(copier, plan, copies, builder.CreateAnd(trips, number(-copies)), reaches(copies));
  if (copies > 4) {
    Value* inFours = builder.CreateAnd(trips, copies - 4);
    repeatGroups(copier, plan, 4, inFours, builder.CreateIsNotNull(inFours));
  }
  copier.join(isShort);
  trips = keepAsOneNumber(trips, builder);
  for (const unsigned count : {2, 1}) {
    if (count == copies) continue;
    const LoopCopier::Point without =
        copier.forkUnless(builder.CreateIsNotNull(builder.CreateAnd(trips, count)));
    copier.copyIterations(count, plan.early);
    copier.join(without);
  }
  copier.leave(copier.here());
  copier.continueAt(invalid);
  resumeOriginal(plan, copier);
}

// A loop over groups for as long as a whole one is left and safe; the original does the rest.
// Adds to `gates` the block that a single iteration never enters.
void unrollGuarded(const Plan& plan, std::vector<BasicBlock*>& gates) {
  LoopCopier copier(*plan.loop);
  IRBuilder<>& builder = copier.builder();
  const Progress& progress = plan.progress;
  const auto reaches = [&](Value* distance, unsigned iterations) {
    Value* count = ConstantInt::get(distance->getType(), iterations);
    return builder.CreateICmpUGE(distance, builder.CreateMul(progress.stride, count));
  };
  std::optional<LoopCopier::Point> once;
  if (plan.repeatsAtAll != nullptr) {
    once = copier.forkUnless(plan.repeatsAtAll);
    gates.push_back(builder.GetInsertBlock());
  }
  const LoopCopier::Point unsafe =
      copier.forkUnless(builder.CreateAnd(progress.isValid, plan.overlap->holdsAtFirst()));
  const LoopCopier::Point tooShort = copier.forkUnless(reaches(progress.distance, plan.copies - 1));

  BasicBlock* before = builder.GetInsertBlock();
  const LoopCopier::Point header = copier.beginLoop();
  PHINode* distance = builder.CreatePHI(progress.distance->getType(), 2);
  distance->addIncoming(progress.distance, before);
  copier.copyIterations(plan.copies, plan.early);
  Value* group =
      builder.CreateMul(progress.stride, ConstantInt::get(distance->getType(), plan.copies));
  distance->addIncoming(builder.CreateSub(distance, group), builder.GetInsertBlock());
  Value* again = builder.CreateAnd(reaches(distance, 2 * plan.copies - 1),
                                   plan.overlap->holdsAgain(*before, *header.block, builder));
  markUnrolled(*copier.repeatIf(again, header));

  copier.leave(copier.forkUnless(reaches(distance, plan.copies)));
  const LoopCopier::Point afterGroups = copier.here();

  copier.continueAt(tooShort);
  // Two rounds that load together win back what the tests have cost.
  if (once && plan.copies > 2) {
    copier.copyIterations(2, plan.early);
    copier.leave(copier.forkUnless(reaches(progress.distance, 2)));
  }
  copier.join(afterGroups);
  copier.join(unsafe);
  if (once) copier.join(*once);
  resumeOriginal(plan, copier);
}

// Moves arithmetic that only the code behind `gate` needs out of the block in front of it.
void sinkBehind(BasicBlock& gate, const DominatorTree& dominators) {
  const auto isBehind = [&](const Use& use) {
    const auto* user = cast<Instruction>(use.getUser());
    const auto* phi = dyn_cast<PHINode>(user);
    return dominators.dominates(&gate, phi ? phi->getIncomingBlock(use) : user->getParent());
  };
  for (Instruction& value : make_early_inc_range(reverse(*gate.getSinglePredecessor())))
    if (isSafeToSpeculativelyExecute(&value) && !value.mayReadOrWriteMemory() &&
        all_of(value.uses(), isBehind))
      value.moveBefore(gate, gate.getFirstInsertionPt());
}

}  // namespace

bool unrollInnerLoops(Function& function, FunctionAnalysisManager& analyses) {
  LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  if (loops.empty()) return false;
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto& assumptions = analyses.getResult<AssumptionAnalysis>(function);
  for (Loop* loop : SmallVector<Loop*>(loops.begin(), loops.end()))
    simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions, nullptr, false);
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, &evolution);

  // Copying keeps no analysis up to date, so all plans are made first.
  std::vector<Plan> plans;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    dropBarePragma(*loop);
    if (!loop->isInnermost()) continue;
    if (std::optional<Plan> planned = plan(*loop, evolution, dominators))
      plans.push_back(std::move(*planned));
  }
  std::vector<BasicBlock*> gates;
  for (const Plan& planned : plans) {
    if (planned.isCounted && planned.early.mayOverlap.empty())
      unrollCounted(planned);
    else
      unrollGuarded(planned, gates);
  }
  dominators.recalculate(function);
  for (BasicBlock* gate : gates) sinkBehind(*gate, dominators);
  removeUnreachableBlocks(function);
  return true;
}

}  // namespace reedcc::tuning
