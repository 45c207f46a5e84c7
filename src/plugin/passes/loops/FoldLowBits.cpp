// In a loop that is unrolled by four, each `i % 2` is the same in every iteration. LLVM sees that
// only where i starts at zero.
//
//   loop: and {%start,+,4}, 1  ->  and %start, 1;  loop: …
//
// The step has zeros in all of the mask's bits, so adding it never changes them.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "passes/loops/Cleanup.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {

void foldLowBits(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (analyses.getResult<LoopAnalysis>(function).empty()) return;
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  for (Instruction& instruction : instructions(function)) {
    Value* counter = nullptr;
    const APInt* mask = nullptr;
    if (!instruction.getType()->isIntegerTy() ||
        !match(&instruction, m_And(m_Value(counter), m_APInt(mask))))
      continue;
    const auto* series = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(counter));
    if (series == nullptr || !series->isAffine() ||
        evolution.getMinTrailingZeros(series->getStepRecurrence(evolution)) < mask->getActiveBits())
      continue;
    BasicBlock* before = series->getLoop()->getLoopPredecessor();
    SCEVExpander expander(evolution, "start");
    if (before == nullptr ||
        !expander.isSafeToExpandAt(series->getStart(), before->getTerminator()))
      continue;
    IRBuilder<> builder(before->getTerminator());
    Value* start = expander.expandCodeFor(series->getStart(), nullptr, before->getTerminator());
    instruction.replaceAllUsesWith(builder.CreateAnd(start, *mask));
    changes.record(instruction, "is the same in every iteration");
  }
  if (changes.any()) removeRedundancies(function, analyses);
}

}  // namespace reedcc
