// A 64-bit division has a short way for operands that fit in 32 bits. Where the remainder is wanted
// too, LLVM takes that way for the quotient alone, and multiplies back in 64 bits.
//
//   sdiv i64 %n, %d      if ((%n | %d) >> 32 == 0) { udiv i32; urem i32 }
//   srem i64 %n, %d  ->  else { sdiv i64; srem i64 }
//
// Operands that fit are not negative, so signed and unsigned division agree. The two instructions
// are undefined for the same operands, so the later may move up. The dividend is frozen for the
// branch; a poison divisor was undefined already.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/Utilities.h"
#include "passes/tuning/Hide.h"

using namespace llvm;

namespace reedcc {
namespace {

struct Pair {
  Instruction* quotient;
  Instruction* remainder;
};

std::vector<Pair> findPairs(BasicBlock& block) {
  DenseMap<std::tuple<int, Value*, Value*>, Pair> halves;
  std::vector<Pair> pairs;
  for (Instruction& one : block) {
    if (!one.isIntDivRem() || !one.getType()->isIntegerTy(64) || isa<Constant>(one.getOperand(1)))
      continue;
    const unsigned code = one.getOpcode();
    const bool isSigned = code == Instruction::SDiv || code == Instruction::SRem;
    Pair& pair = halves[{isSigned, one.getOperand(0), one.getOperand(1)}];
    (code == Instruction::SDiv || code == Instruction::UDiv ? pair.quotient : pair.remainder) =
        &one;
    if (pair.quotient && pair.remainder) pairs.push_back(std::exchange(pair, {}));
  }
  return pairs;
}

void narrow(const Pair& pair) {
  Instruction* first = pair.quotient->comesBefore(pair.remainder) ? pair.quotient : pair.remainder;
  IRBuilder<> builder(first);
  Value* dividend = builder.CreateFreeze(first->getOperand(0));
  Value* divisor = first->getOperand(1);
  // LLVM would compare all 64 bits.
  Value* fits = builder.CreateIsNull(
      hideLowWord(builder, builder.CreateLShr(builder.CreateOr(dividend, divisor), 32)));
  Instruction* inShort = nullptr;
  Instruction* inLong = nullptr;
  SplitBlockAndInsertIfThenElse(fits, first, &inShort, &inLong);
  BasicBlock* joined = first->getParent();

  builder.SetInsertPoint(inShort);
  Value* shortDividend = builder.CreateTrunc(dividend, builder.getInt32Ty());
  Value* shortDivisor = builder.CreateTrunc(divisor, builder.getInt32Ty());
  for (Instruction* result : {pair.quotient, pair.remainder}) {
    builder.SetInsertPoint(inShort);
    const auto operation = result == pair.quotient ? Instruction::UDiv : Instruction::URem;
    Value* shortResult = builder.CreateZExt(
        builder.CreateBinOp(operation, shortDividend, shortDivisor), result->getType());
    result->moveBefore(inLong->getIterator());
    builder.SetInsertPoint(joined, joined->begin());
    PHINode* either = builder.CreatePHI(result->getType(), 2);
    result->replaceAllUsesWith(either);
    either->addIncoming(shortResult, inShort->getParent());
    either->addIncoming(result, inLong->getParent());
  }
}

}  // namespace

void bypassSlowDivRem(Function& function, FunctionAnalysisManager&, Changes& changes) {
  std::vector<Pair> pairs;
  for (BasicBlock& block : function) append_range(pairs, findPairs(block));
  // Splitting a block for one pair may part the halves of another.
  for (const Pair& pair : pairs) {
    if (pair.quotient->getParent() != pair.remainder->getParent()) continue;
    changes.record(*pair.quotient, "has a 32-bit path");
    narrow(pair);
  }
}

}  // namespace reedcc
