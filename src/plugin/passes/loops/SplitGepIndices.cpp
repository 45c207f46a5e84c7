// In a loop, a[row * n + i] is best computed as (a + row * n)[i]: the first part leaves the loop,
// and unrolled iterations differ by a constant. That needs the promise that `int` arithmetic does
// not overflow, which LLVM forgets when it reorders sums, so the split is made before that.
//
//   getelementptr %a, sext (add nsw %fixed, %i)
//     ->  getelementptr (getelementptr %a, sext %fixed), sext %i
//
// sext distributes over a sum that does not overflow, and one that does was poison. The partial
// sums may lie outside the array, so no new address is inbounds.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"
#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kDeepestExpression = 8;

struct Term {
  Value* value;
  bool isNegated;
};

class IndexSplitter {
 public:
  explicit IndexSplitter(const Loop& loop) : loop_(loop) {}

  void split(GetElementPtrInst& address, Changes& changes) {
    Value* index = nullptr;
    if (address.getNumIndices() != 1 || !address.getType()->isPointerTy() ||
        !match(address.getOperand(1), m_SExtLike(m_Value(index))) || !varies(index) ||
        varies(address.getPointerOperand()))
      return;
    collect(index, false, 0);
    // Two varying terms would cost a 64-bit addition in place of a 32-bit one.
    if (fixed_.empty() || varying_.size() != 1) return;
    // Iterations a run-time distance apart need an instruction each either way, and every fixed
    // part would hold two registers.
    if (match(varying_.front().value, m_Mul(m_Value(), m_Unless(m_Constant())))) return;

    changes.record(address, "split off the invariant part");
    IRBuilder<> builder(&address);
    Value* pointer = address.getPointerOperand();
    for (const Term& term : concat<Term>(fixed_, varying_, constants_)) {
      Value* offset = builder.CreateSExt(term.value, address.getOperand(1)->getType());
      if (term.isNegated) offset = builder.CreateNeg(offset);
      pointer = builder.CreateGEP(address.getSourceElementType(), pointer, offset);
    }
    address.replaceAllUsesWith(pointer);
    address.eraseFromParent();
  }

 private:
  // A load from a fixed address counts as fixed: most such loads leave the loop later.
  bool varies(const Value* value, unsigned depth = 0) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || !loop_.contains(instruction)) return false;
    if (isa<PHINode>(instruction) || depth == kDeepestExpression) return true;
    if (const auto known = varies_.find(value); known != varies_.end()) return known->second;
    const bool result = any_of(instruction->operands(),
                               [&](const Value* operand) { return varies(operand, depth + 1); });
    return varies_[value] = result;
  }

  void collect(Value* value, bool isNegated, unsigned depth) {
    if (!varies(value)) {
      (isa<Constant>(value) ? constants_ : fixed_).push_back({value, isNegated});
      return;
    }
    Value* left = nullptr;
    Value* right = nullptr;
    const bool isDifference = match(value, m_NSWSub(m_Value(left), m_Value(right)));
    const bool isSum = !isDifference && match(value, m_NSWAddLike(m_Value(left), m_Value(right)));
    if ((isSum || isDifference) && depth < kDeepestExpression && varies(left) != varies(right)) {
      collect(left, isNegated, depth + 1);
      collect(right, isNegated != isDifference, depth + 1);
    } else {
      varying_.push_back({value, isNegated});
    }
  }

  const Loop& loop_;
  SmallDenseMap<const Value*, bool, 16> varies_;
  SmallVector<Term, 4> fixed_, varying_, constants_;
};

}  // namespace

void splitGepIndices(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (function.size() == 1) return;
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  for (BasicBlock& block : function) {
    const Loop* loop = loops.getLoopFor(&block);
    if (loop == nullptr) continue;
    for (Instruction& instruction : make_early_inc_range(block))
      if (auto* address = dyn_cast<GetElementPtrInst>(&instruction))
        IndexSplitter(*loop).split(*address, changes);
  }
}

}  // namespace reedcc
