// The back end turns successive steps of x = a * x + b, as in a random-number generator, into
// products of the first x with ever new constants. An instruction holds only one constant, so each
// step then costs a register or a move. Written as assembly, the steps stay a chain.
//
//   add (mul (add (mul %x, A), B), A), B  ->  asm "mad.lo"(add (mul %x, A), B), A, B)
//
// mad.lo is the same product and sum, modulo 2^N.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {

void preserveRecurrences(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<Instruction*> steps;
  for (Instruction& step : instructions(function)) {
    Value* a = nullptr;
    const auto previous =
        m_Add(m_Mul(m_Value(), m_CombineAnd(m_ConstantInt(), m_Value(a))), m_ConstantInt());
    if ((step.getType()->isIntegerTy(32) || step.getType()->isIntegerTy(64)) &&
        match(&step, m_Add(m_Mul(previous, m_Deferred(a)), m_ConstantInt())))
      steps.push_back(&step);
  }

  for (Instruction* step : steps) {
    auto* product = cast<User>(step->getOperand(0));
    Type* type = step->getType();
    const bool isWide = type->isIntegerTy(64);
    changes.record(*step, "stays one step");
    IRBuilder<> builder(step);
    replace(*step,
            callPureAsm(builder, type,
                        isWide ? "mad.lo.s64 $0, $1, $2, $3;" : "mad.lo.s32 $0, $1, $2, $3;",
                        isWide ? "=l,l,l,l" : "=r,r,r,r",
                        {product->getOperand(0), product->getOperand(1), step->getOperand(1)}));
  }
}

}  // namespace reedcc
