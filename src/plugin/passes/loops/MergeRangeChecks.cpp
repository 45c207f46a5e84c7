// `x >= 0 && x < width` is one unsigned comparison with max(width, 0). LLVM makes it so only where
// it knows the sign of width, which a kernel's parameter hides.
//
//   loop: and (icmp sgt %x, -1), (icmp slt %x, %w)  ->  %limit = smax(freeze %w, 0)
//                                                       loop: icmp ult %x, %limit
//
// A negative x is at least 2^(N-1) when unsigned, and the limit is less. The width is frozen since
// a negative x used to hide its poison.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/loops/Cleanup.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// The test is written either as `inside && inside` or as `outside || outside`.
struct Form {
  Instruction::BinaryOps connective;
  CmpInst::Predicate lower, upper, merged;
  int64_t lowerLimit;
};
constexpr std::array kForms{
    Form{Instruction::And, CmpInst::ICMP_SGT, CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, -1},
    Form{Instruction::Or, CmpInst::ICMP_SLT, CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, 0}};

bool split(Value* test, const Form& form, Value*& first, Value*& second) {
  return form.connective == Instruction::And
             ? match(test, m_LogicalAnd(m_Value(first), m_Value(second)))
             : match(test, m_LogicalOr(m_Value(first), m_Value(second)));
}

bool merge(Instruction& both, const Form& form, const Loop& loop) {
  Value* lower = nullptr;
  Value* upper = nullptr;
  Value* earlier = nullptr;
  if (!both.getType()->isIntegerTy(1) || !split(&both, form, lower, upper) || !lower->hasOneUse())
    return false;
  if (Value* first = nullptr, *last = nullptr; split(lower, form, first, last))
    std::tie(earlier, lower) = std::pair(first, last);
  Value* index = nullptr;
  Value* bound = nullptr;
  const APInt* lowerLimit = nullptr;
  if (!match(lower, m_OneUse(m_SpecificICmp(form.lower, m_Value(index), m_APInt(lowerLimit)))) ||
      lowerLimit->trySExtValue() != form.lowerLimit ||
      !match(upper, m_OneUse(m_c_SpecificICmp(form.upper, m_Specific(index), m_Value(bound)))) ||
      loop.isLoopInvariant(index) || !loop.isLoopInvariant(bound))
    return false;

  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Value* limit = builder.CreateBinaryIntrinsic(Intrinsic::smax, builder.CreateFreeze(bound),
                                               Constant::getNullValue(bound->getType()));
  builder.SetInsertPoint(&both);
  Value* merged = builder.CreateICmp(form.merged, index, limit);
  both.replaceAllUsesWith(earlier ? builder.CreateLogicalOp(form.connective, earlier, merged)
                                  : merged);
  return true;
}

}  // namespace

void mergeRangeChecks(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const LoopInfo& loops = simplifiedLoops(function, analyses);
  for (BasicBlock& block : function)
    if (const Loop* loop = loops.getLoopFor(&block); loop && loop->getLoopPreheader())
      for (Instruction& instruction : block)
        for (const Form& form : kForms)
          if (merge(instruction, form, *loop)) changes.record(instruction, "merged two checks");
  if (changes.any()) cleanUpAfterHoisting(function, analyses);
}

}  // namespace reedcc
