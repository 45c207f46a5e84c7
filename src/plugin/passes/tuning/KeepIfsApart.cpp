// A tile's halo is loaded by a row of `if`s on the thread's index. ptxas predicates those, so that
// their loads wait together. LLVM would see that they exclude each other and make a switch, whose
// cases a warp runs in turn. So the later tests read the index in a form that LLVM cannot compare.
//
//   if (x == 0) A;  if (x == 15) B;    ->    if (x == 0) A;  if (hide(x) == 15) B;
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Hide.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kLongestThreadIndex = 4;

// Any other value may yet become a constant, which must not be hidden.
bool dependsOnThread(const Value* value, unsigned depth = 0) {
  if (isa<BinaryOperator, CastInst>(value))
    return depth < kLongestThreadIndex &&
           any_of(
               cast<User>(value)->operands(),
               [&](const Value* operand) { return dependsOnThread(operand, depth + 1); });
  const auto* call = dyn_cast<IntrinsicInst>(value);
  return call != nullptr &&
         is_contained({Intrinsic::nvvm_read_ptx_sreg_tid_x, Intrinsic::nvvm_read_ptx_sreg_tid_y,
                       Intrinsic::nvvm_read_ptx_sreg_tid_z},
                      call->getIntrinsicID());
}

// The comparison of the thread's index with a constant that ends `block`, if any.
ICmpInst* threadTestOf(BasicBlock& block) {
  auto* branch = dyn_cast<BranchInst>(block.getTerminator());
  auto* test =
      branch && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  return test != nullptr && test->isEquality() && isa<ConstantInt>(test->getOperand(1)) &&
                 test->getOperand(0)->getType()->isIntegerTy(32) &&
                 dependsOnThread(test->getOperand(0))
             ? test
             : nullptr;
}

}  // namespace

void keepIfsApart(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  SmallVector<ICmpInst*> laterTests;
  for (BasicBlock& join : function) {
    ICmpInst* later = threadTestOf(join);
    if (later == nullptr || later->getParent() != &join || !join.hasNPredecessorsOrMore(2) ||
        !dominators.isReachableFromEntry(&join) ||
        any_of(join, [](const Instruction& one) { return one.mayHaveSideEffects(); }))
      continue;
    const ICmpInst* earlier = threadTestOf(*dominators[&join]->getIDom()->getBlock());
    if (earlier != nullptr && earlier->getOperand(1) != later->getOperand(1))
      laterTests.push_back(later);
  }
  for (ICmpInst* test : laterTests) {
    IRBuilder<> builder(test);
    const auto tag = unsigned(cast<ConstantInt>(test->getOperand(1))->getZExtValue());
    test->setOperand(0, hideApart(builder, test->getOperand(0), tag));
    changes.record(*test, "stays a test of its own");
  }
}

}  // namespace reedcc
