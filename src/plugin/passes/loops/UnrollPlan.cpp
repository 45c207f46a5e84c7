#include "passes/loops/UnrollPlan.h"

#include <llvm/ADT/SetOperations.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/loops/LoopShape.h"
#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kLargestFactor = 16;
// For loops that may well be short, or that test for overlap.
constexpr unsigned kLargestShortFactor = 4;
// Beyond this a loop that synchronises gains too little from fewer jumps.
constexpr unsigned kLargestConvergentLoop = 24;
// Without stores in the way, ptxas can put off the loads for which it has no registers.
constexpr unsigned kMostEarlyBytes = 128;
constexpr unsigned kMostEarlyBytesAcrossStores = 64;

// Whether the loop tests the parity of a counter, which two copies would settle.
bool alternates(const Loop& loop, ScalarEvolution& evolution) {
  return anyInstruction(loop, [&](const Instruction& instruction) {
    if (!instruction.getType()->isIntegerTy() || !match(&instruction, m_And(m_Value(), m_One())))
      return false;
    const auto* series = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(instruction.getOperand(0)));
    return series != nullptr && series->getLoop() == &loop;
  });
}

bool isUniform(const SCEV* count) {
  return !SCEVExprContains(count, [](const SCEV* part) {
    const auto* leaf = dyn_cast<SCEVUnknown>(part);
    return isa<SCEVAddRecExpr>(part) || (leaf != nullptr && !isFixedAtLaunch(leaf->getValue()));
  });
}

SmallPtrSet<const Value*, 4> unknownsIn(const SCEV* count) {
  SmallPtrSet<const Value*, 4> unknowns;
  if (isa<SCEVCouldNotCompute>(count)) return unknowns;
  SCEVExprContains(count, [&](const SCEV* part) {
    if (const auto* leaf = dyn_cast<SCEVUnknown>(part)) unknowns.insert(leaf->getValue());
    return false;
  });
  return unknowns;
}

// As in a filter or a pooling layer, where one size bounds the rows and the columns.
bool isWindow(const Loop& loop, ScalarEvolution& evolution) {
  if (loop.isOutermost()) return false;
  const SCEV* columns = evolution.getBackedgeTakenCount(&loop);
  const SCEV* rows = evolution.getBackedgeTakenCount(loop.getParentLoop());
  if (isa<SCEVCouldNotCompute>(rows)) return false;
  return rows == columns || !set_intersection(unknownsIn(rows), unknownsIn(columns)).empty();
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
  // Small enough that twice the unroll factor times the stride cannot overflow.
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

// The size of a loop of one block without its counter, its jump and the arithmetic of its affine
// addresses, which copies share.
unsigned sizeOfWork(const Loop& loop, ScalarEvolution& evolution) {
  SetVector<Instruction*> needed;
  const auto isOutside = [&](const User* user) { return !loop.contains(cast<Instruction>(user)); };
  for (Instruction& instruction : *loop.getHeader())
    if (instruction.mayReadOrWriteMemory() || any_of(instruction.users(), isOutside))
      needed.insert(&instruction);
  unsigned size = 0;
  for (size_t next = 0; next < needed.size(); ++next) {
    Instruction* user = needed[next];
    size += sizeOf(*user);
    for (Value* operand : user->operands())
      if (!loop.isLoopInvariant(operand) && (operand != getLoadStorePointerOperand(user) ||
                                             lowStepOf(operand, loop, evolution) == nullptr))
        needed.insert(cast<Instruction>(operand));
  }
  return size;
}

bool fitsInCode(const Loop& loop, unsigned factor, ScalarEvolution& evolution) {
  if (factor > 8) return loop.getNumBlocks() == 1 && factor * sizeOfWork(loop, evolution) <= 320;
  return factor * sizeOf(loop.getBlocks()) <= (factor > 4 ? 128 : 240);
}

// No load of such an arm can be issued early, and ptxas may mix the copies so that they wait
// longer.
bool updatesInBothArms(const Loop& loop) {
  const auto updates = [&](const BasicBlock* arm) {
    return loop.contains(arm) && arm->getSinglePredecessor() != nullptr &&
           any_of(*arm, isSimpleGlobalLoad) && any_of(*arm, IsaPred<StoreInst>);
  };
  return any_of(loop.blocks(), [&](const BasicBlock* block) {
    return succ_size(block) == 2 && all_of(successors(block), updates);
  });
}

unsigned chooseFactor(const UnrollPlan& plan, ScalarEvolution& evolution) {
  const Loop& loop = *plan.loop;
  const EarlyLoads& early = plan.early;
  if (updatesInBothArms(loop)) return 1;
  const unsigned mostTrips = evolution.getSmallConstantMaxTripCount(&loop);
  unsigned factor = plan.isCounted && (plan.isUniform || !plan.isWindow) && early.mayOverlap.empty()
                        ? kLargestFactor
                        : kLargestShortFactor;
  // Other files may call such a function, so it would lose all tuning for a few registers more.
  if (const Function& function = *loop.getHeader()->getParent();
      !isKernel(function) && !function.hasLocalLinkage())
    factor = 2;
  const unsigned mostBytes = early.passStores ? kMostEarlyBytesAcrossStores : kMostEarlyBytes;
  while (factor > 1 && (!fitsInCode(loop, factor, evolution) || factor * early.bytes > mostBytes ||
                        (mostTrips != 0 && factor > mostTrips)))
    factor /= 2;
  return factor;
}

}  // namespace

std::optional<UnrollPlan> planUnrolling(Loop& loop, ScalarEvolution& evolution,
                                        const DominatorTree& dominators) {
  const std::optional<int> asked = getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count");
  const bool canObey = asked && *asked <= 32 && isPowerOf2_32(*asked);
  if ((hasUnrollTransformation(&loop) != TM_Unspecified && !canObey) || !hasSimpleShape(loop))
    return std::nullopt;
  const SCEV* backedgeCount = evolution.getBackedgeTakenCount(&loop);
  const bool isCounted = isCheap(backedgeCount);
  UnrollPlan plan{.loop = &loop,
                  .isCounted = isCounted,
                  .isUniform = isCounted && isUniform(backedgeCount),
                  .isWindow = isWindow(loop, evolution)};
  // Threads that work together must all take the same way through the copies.
  const bool isConvergentLoop = hasConvergentCall(loop);
  if (isConvergentLoop && !plan.isUniform) return std::nullopt;
  const std::optional<StridedCounter> counter = findStridedCounter(loop);
  if (!isConvergentLoop) plan.early = findEarlyLoads(loop, evolution, dominators);
  if (!isCounted && (!counter || plan.early.loads.empty())) return std::nullopt;
  plan.factor = asked ? *asked : chooseFactor(plan, evolution);
  if (isConvergentLoop && !asked && sizeOf(loop.getBlocks()) > kLargestConvergentLoop)
    plan.factor = std::min(plan.factor, alternates(loop, evolution) ? 2U : 1U);
  if (plan.factor < 2) return std::nullopt;

  SCEVExpander expander(evolution, "unroll");
  const StartExpander starts{evolution, dominators, expander};
  Instruction* beforeLoop = loop.getLoopPreheader()->getTerminator();
  IRBuilder<> builder(beforeLoop);
  plan.overlap.emplace(plan.early, plan.factor, loop, starts);
  if (isCounted) {
    Value* distance = expander.expandCodeFor(backedgeCount, nullptr, beforeLoop);
    if (!isConvergentLoop) plan.pointers.emplace(loop, distance, starts);
    plan.progress = {distance, ConstantInt::get(distance->getType(), 1),
                     plan.pointers ? plan.pointers->areValid() : builder.getTrue()};
  } else {
    plan.progress = progressOf(*counter, builder);
    // Loads ahead of the test delay a longer loop, and have no test for overlap behind them.
    plan.loadsComeFirst = spansGrid(evolution.getSCEV(counter->stride)) &&
                          all_of(plan.early.mayOverlap, [&](const auto& pair) {
                            return dominators.dominates(pair.first, pair.second);
                          });
    // Where the grid covers the array, a grid-stride loop runs once and is all that a thread does.
    if (loop.isOutermost())
      plan.repeatsAtAll = builder.CreateICmp(
          counter->less, builder.CreateAdd(counter->start, counter->stride), counter->bound);
  }
  return plan;
}

}  // namespace reedcc
