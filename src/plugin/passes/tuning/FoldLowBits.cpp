// In a loop of four copies, `i % 2` is the same in every round of each copy. LLVM sees that only
// where i starts at zero.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "passes/tuning/Tuning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc::tuning {

bool foldLowBits(Function& function, FunctionAnalysisManager& analyses) {
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  bool changed = false;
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
    changed = true;
  }
  return changed;
}

}  // namespace reedcc::tuning
