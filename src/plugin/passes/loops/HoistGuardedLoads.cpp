// A loop over all pairs skips the thread's own element: `if (j == i) continue`. LLVM then reloads
// x[i] in every iteration, since it cannot tell that the load is ever reached.
//
//   loop: if (j != i) { %v = load %p; … }  ->  if (j0 != i || backedges != 0) %v = load %p
//                                              loop: if (j != i) { … }
//
// j - i has a nonzero step, so it cannot be zero in both of the first two iterations. The loop
// leaves only from its latch and has no side effects, so the load is reached exactly if the new
// test holds, and reads the same value each time.
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "passes/loops/Cleanup.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// Each one holds a register for the whole loop.
constexpr size_t kMostLoads = 8;

struct Hoist {
  Instruction* beforeLoop;
  Value* isReached;
  SmallVector<LoadInst*> loads;
};

bool onlyReads(const Loop& loop) {
  return all_of(loop.blocks(), [](const BasicBlock* block) {
    return none_of(*block, [](const Instruction& one) {
      return one.mayHaveSideEffects() || (isa<CallBase>(one) && cast<CallBase>(one).isConvergent());
    });
  });
}

std::optional<Hoist> planHoist(Loop& loop, ScalarEvolution& evolution) {
  auto* branch = dyn_cast<BranchInst>(loop.getHeader()->getTerminator());
  if (!loop.isInnermost() || loop.getLoopPreheader() == nullptr || loop.getLoopLatch() == nullptr ||
      branch == nullptr || !branch->isConditional() ||
      loop.getExitingBlock() != loop.getLoopLatch())
    return std::nullopt;
  auto* test = dyn_cast<ICmpInst>(branch->getCondition());
  if (test == nullptr || !test->isEquality() || !test->getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  BasicBlock* others = branch->getSuccessor(test->getPredicate() == CmpInst::ICMP_EQ);
  if (!loop.contains(others) || others->getSinglePredecessor() != loop.getHeader() ||
      !onlyReads(loop))
    return std::nullopt;

  Hoist hoist{.beforeLoop = loop.getLoopPreheader()->getTerminator()};
  for (Instruction& instruction : *others)
    if (auto* load = dyn_cast<LoadInst>(&instruction); load && load->isSimple() &&
                                                       loop.hasLoopInvariantOperands(load) &&
                                                       hoist.loads.size() < kMostLoads)
      hoist.loads.push_back(load);
  const auto* gap = dyn_cast<SCEVAddRecExpr>(evolution.getMinusSCEV(
      evolution.getSCEV(test->getOperand(0)), evolution.getSCEV(test->getOperand(1))));
  const SCEV* backedgeCount = evolution.getBackedgeTakenCount(&loop);
  SCEVExpander expander(evolution, "self");
  if (hoist.loads.empty() || gap == nullptr || gap->getLoop() != &loop || !gap->isAffine() ||
      !evolution.isKnownNonZero(gap->getStepRecurrence(evolution)) ||
      isa<SCEVCouldNotCompute>(backedgeCount) ||
      !expander.isSafeToExpandAt(backedgeCount, hoist.beforeLoop) ||
      !expander.isSafeToExpandAt(gap->getStart(), hoist.beforeLoop))
    return std::nullopt;

  IRBuilder<> builder(hoist.beforeLoop);
  const auto isNotZero = [&](const SCEV* number) {
    return builder.CreateIsNotNull(expander.expandCodeFor(number, nullptr, hoist.beforeLoop));
  };
  Value* isFirstReached = isNotZero(gap->getStart());
  hoist.isReached = builder.CreateLogicalOr(isFirstReached, isNotZero(backedgeCount));
  return hoist;
}

void apply(const Hoist& hoist) {
  BasicBlock* skipping = hoist.beforeLoop->getParent();
  Instruction* loading = SplitBlockAndInsertIfThen(hoist.isReached, hoist.beforeLoop, false);
  IRBuilder<> builder(hoist.beforeLoop);
  for (LoadInst* load : hoist.loads) {
    PHINode* value = builder.CreatePHI(load->getType(), 2);
    load->replaceAllUsesWith(value);
    load->moveBefore(loading->getIterator());
    load->updateLocationAfterHoist();
    value->addIncoming(load, loading->getParent());
    value->addIncoming(Constant::getNullValue(load->getType()), skipping);
  }
}

}  // namespace

void hoistGuardedLoads(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const LoopInfo& loops = simplifiedLoops(function, analyses);
  if (loops.empty()) return;
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  std::vector<Hoist> hoists;
  for (Loop* loop : loops.getLoopsInPreorder())
    if (std::optional<Hoist> hoist = planHoist(*loop, evolution))
      hoists.push_back(std::move(*hoist));
  for (const Hoist& hoist : hoists) {
    changes.record(*hoist.loads.front(), "hoisted " + Twine(hoist.loads.size()) + " loads");
    apply(hoist);
  }
  if (changes.any()) cleanUpAfterHoisting(function, analyses);
}

}  // namespace reedcc
