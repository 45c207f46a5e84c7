// Counts bits with the GPU's instruction. LLVM knows this loop, but not that the GPU has one.
//
//   do { v &= v - 1; ++n; } while (v != 0);  use(n)  ->  use(n + (v != 0 ? popcount(v) : 1))
//
// The loop is one block. Each round clears one set bit, and the first round always runs, so that
// is the number of rounds. A counter's last value follows from it, wrapping as the counter does.
// The loop stays for whatever else it does, and LLVM deletes it if that is nothing.
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// The number whose bits the loop clears until none is left, and else null.
Value* clearedBits(const Loop& loop) {
  BasicBlock* body = loop.getHeader();
  CmpPredicate predicate;
  Value* rest = nullptr;
  Value* bits = nullptr;
  BasicBlock* ifTrue = nullptr;
  if (!match(body->getTerminator(), m_Br(m_ICmp(predicate, m_Value(rest), m_Zero()),
                                         m_BasicBlock(ifTrue), m_BasicBlock())) ||
      predicate != (ifTrue == body ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ) ||
      !match(rest, m_c_And(m_Value(bits), m_Add(m_Deferred(bits), m_AllOnes()))))
    return nullptr;
  auto* phi = dyn_cast<PHINode>(bits);
  if (phi == nullptr || phi->getParent() != body || phi->getIncomingValueForBlock(body) != rest)
    return nullptr;
  return phi->getIncomingValueForBlock(loop.getLoopPreheader());
}

}  // namespace

void formPopcount(Loop& loop, LoopStandardAnalysisResults& analyses, Changes& changes) {
  if (loop.getNumBlocks() != 1 || loop.getLoopPreheader() == nullptr || loop.hasNoExitBlocks())
    return;
  Value* bits = clearedBits(loop);
  if (bits == nullptr) return;
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  for (PHINode& counter : loop.getHeader()->phis()) {
    Value* next = counter.getIncomingValueForBlock(loop.getHeader());
    const auto isOutside = [&](const Use& use) {
      return !loop.contains(cast<Instruction>(use.getUser()));
    };
    if (!match(next, m_Add(m_Specific(&counter), m_One())) || none_of(next->uses(), isOutside))
      continue;
    Value* count = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits);
    Value* rounds = builder.CreateBinaryIntrinsic(Intrinsic::umax, count,
                                                  ConstantInt::get(count->getType(), 1));
    analyses.SE.forgetValue(next);
    next->replaceUsesWithIf(
        builder.CreateAdd(counter.getIncomingValueForBlock(loop.getLoopPreheader()),
                          builder.CreateZExtOrTrunc(rounds, counter.getType())),
        isOutside);
    changes.record(counter, "counts bits");
  }
}

}  // namespace reedcc
