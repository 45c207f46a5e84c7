// Libraries write single instructions as volatile inline PTX, which LLVM never merges. PTX has no
// such mark, so ptxas does merge them, but only where they are not predicated. This merges the
// rest.
//
//   a = p ? asm(x) : 0;    ->    t = asm(x);  a = p ? t : 0;
//   b = p ? asm(x) : 0;          b = p ? t : 0;
//
// The statement is one instruction of plain arithmetic, so it gives the same value for the same
// operands, and may run where its result is not wanted. It stays volatile and stays in its loop.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <map>

#include "passes/Utilities.h"
#include "passes/semantics/AsmEffects.h"

using namespace llvm;

namespace reedcc {
namespace {

// One without inputs, such as a read of %tid, is repeated on purpose, to spare a register.
bool isOneCalculation(const CallInst& call) {
  const InlineAsm* assembly = inlineAsmOf(call);
  return assembly != nullptr && !call.getType()->isVoidTy() && !call.arg_empty() &&
         !assembly->getConstraintString().contains("memory") &&
         !assembly->getConstraintString().contains('*') &&
         assembly->getAsmString().count(';') == 1 &&
         effectOfAsm(assembly->getAsmString()) == AsmEffect::Arithmetic;
}

// The statement that `block` opens with, if it is one arm of a branch.
CallInst* guardedCalculationOf(BasicBlock& block) {
  const BasicBlock* guard = block.getSinglePredecessor();
  auto* call = dyn_cast<CallInst>(&block.front());
  return guard != nullptr && isa<BranchInst>(guard->getTerminator()) &&
                 guard->getSingleSuccessor() == nullptr && call != nullptr &&
                 isOneCalculation(*call)
             ? call
             : nullptr;
}

}  // namespace

void mergeGuardedAsm(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  // The operands of a call include the statement itself.
  std::map<std::vector<Value*>, CallInst*> earlier;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    CallInst* call = guardedCalculationOf(*block);
    if (call == nullptr) continue;
    const auto [entry, isFirst] =
        earlier.try_emplace({call->value_op_begin(), call->value_op_end()}, call);
    if (isFirst) continue;
    CallInst*& kept = entry->second;
    auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    const auto& loops = analyses.getResult<LoopAnalysis>(function);
    Instruction* place = dominators.findNearestCommonDominator(kept, call);
    const Loop* loop = loops.getLoopFor(block);
    if (loops.getLoopFor(kept->getParent()) != loop ||
        loops.getLoopFor(place->getParent()) != loop) {
      kept = call;
      continue;
    }
    if (place != kept) speculateBefore(*kept, *place);
    changes.record(*call, "repeats an earlier statement");
    replace(*call, kept);
  }
}

}  // namespace reedcc
