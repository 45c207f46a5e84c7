// A read past an array or a shift by the type's width gives some value with nvcc and GCC. Once
// inlining or unrolling makes its operands constants, LLVM gives poison, which spreads and takes
// the code that branches on it away. A freeze holds it back until it can be made zero.
//
//   freeze-overruns  for i in 0..3: load a[i + 1], of int a[4]  ->  freeze (load a[i + 1])
//   freeze-shifts    @mask(i32 %n): shl 1, %n                   ->  freeze (shl 1, %n)
//   thaw             freeze poison  ->  0;   freeze %x, once no constant can come  ->  %x
//   thaw-all         the same, when no inlining is left to do
//
// A freeze refines its operand. Removing one of these returns to what the source said.
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

constexpr char temporaryMark[] = "reedcc.temporary";
constexpr unsigned deepestAmount = 4;

void freezeForNow(llvm::Instruction& value, Changes& changes) {
  if (llvm::all_of(value.users(), llvm::IsaPred<llvm::FreezeInst>)) return;
  auto* frozen = new llvm::FreezeInst(&value, "", std::next(value.getIterator()));
  value.replaceUsesWithIf(frozen, [&](llvm::Use& use) { return use.getUser() != frozen; });
  frozen->setMetadata(temporaryMark, llvm::MDNode::get(value.getContext(), {}));
  changes.record(value, "may become poison");
}

// The values that unrolling will give `series`, if it makes that a constant.
std::optional<llvm::ConstantRange> rangeOnceUnrolled(const llvm::SCEV* series,
                                                     llvm::ScalarEvolution& evolution) {
  if (llvm::isa<llvm::SCEVCouldNotCompute>(series) ||
      llvm::SCEVExprContains(series, llvm::IsaPred<llvm::SCEVUnknown>))
    return std::nullopt;
  return evolution.getUnsignedRange(series);
}

// LLVM folds loads only from local and constant arrays.
bool mayOverrun(llvm::LoadInst& load, llvm::ScalarEvolution& evolution) {
  const llvm::DataLayout& layout = load.getDataLayout();
  llvm::Value* object = llvm::getUnderlyingObject(load.getPointerOperand());
  std::optional<llvm::TypeSize> bytes;
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(object))
    bytes = local->getAllocationSize(layout);
  if (const auto* table = llvm::dyn_cast<llvm::GlobalVariable>(object);
      table && table->isConstant() && table->hasDefinitiveInitializer())
    bytes = layout.getTypeAllocSize(table->getValueType());
  if (!bytes) return false;
  const llvm::SCEV* offset =
      evolution.removePointerBase(evolution.getSCEV(load.getPointerOperand()));
  const auto offsets = rangeOnceUnrolled(offset, evolution);
  return offsets && offsets->getUnsignedMax().uge(*bytes) &&
         !evolution.isKnownPredicateAt(llvm::CmpInst::ICMP_ULT, offset,
                                       evolution.getConstant(offset->getType(), *bytes), &load);
}

bool mayBePoisonOnceUnrolled(llvm::Instruction& instruction, llvm::ScalarEvolution& evolution) {
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return mayOverrun(*load, evolution);
  if (!instruction.getType()->isIntegerTy() ||
      !(instruction.isShift() || instruction.isIntDivRem()))
    return false;
  const auto range = rangeOnceUnrolled(evolution.getSCEV(instruction.getOperand(1)), evolution);
  if (!range) return false;
  return instruction.isShift() ? range->getUnsignedMax().uge(range->getBitWidth())
                               : range->getUnsignedMin().isZero();
}

template <class Source>
bool followsFrom(const llvm::Value& value, unsigned depth = 0) {
  if (llvm::isa<Source>(value)) return true;
  return depth < deepestAmount && llvm::isa<llvm::BinaryOperator, llvm::CastInst>(value) &&
         llvm::any_of(
             llvm::cast<llvm::User>(value).operands(),
             [&](const llvm::Value* operand) { return followsFrom<Source>(*operand, depth + 1); });
}

// Compilers make one instruction of the pair, which is right for any amount.
bool isHalfOfRotation(llvm::Instruction& shift) {
  using namespace llvm::PatternMatch;
  const auto bits = m_Specific(shift.getOperand(0));
  return shift.hasOneUse() &&
         match(shift.user_back(), m_c_BinOp(m_Shl(bits, m_Value()), m_LShr(bits, m_Value())));
}

bool mayStillBecomePoison(const llvm::Value& value) {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
  if (!instruction || !(instruction->isShift() || instruction->isIntDivRem()))
    return llvm::isa<llvm::LoadInst>(value);
  const llvm::Value& amount = *instruction->getOperand(1);
  return instruction->getModule()->getTargetTriple().isNVPTX()
             ? followsFrom<llvm::PHINode>(amount)
             : followsFrom<llvm::Argument>(amount);
}

void thawWhere(llvm::Function& function, Changes& changes, bool (*isDone)(const llvm::Value&)) {
  for (llvm::Instruction& frozen : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!llvm::isa<llvm::FreezeInst>(frozen) || !frozen.hasMetadata(temporaryMark)) continue;
    llvm::Value* value = frozen.getOperand(0);
    if (!isDone(*value)) continue;
    changes.record(frozen, "thawed");
    replace(frozen, llvm::isa<llvm::UndefValue>(value)
                        ? llvm::Constant::getNullValue(value->getType())
                        : value);
  }
}

}  // namespace

void freezeOverruns(llvm::Loop& loop, llvm::LoopStandardAnalysisResults& analyses,
                    Changes& changes) {
  if (analyses.SE.getSmallConstantMaxTripCount(&loop) == 0) return;
  for (llvm::BasicBlock* block : loop.blocks()) {
    for (llvm::Instruction& instruction : *block) {
      if (!mayBePoisonOnceUnrolled(instruction, analyses.SE)) continue;
      analyses.SE.forgetValue(&instruction);
      freezeForNow(instruction, changes);
    }
  }
}

void freezeShifts(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  if (function.use_empty()) return;
  for (llvm::Instruction& shift : llvm::instructions(function)) {
    if (!shift.isShift() || !shift.getType()->isIntegerTy() || isHalfOfRotation(shift)) continue;
    const llvm::Value& amount = *shift.getOperand(1);
    if (followsFrom<llvm::Argument>(amount) &&
        llvm::computeKnownBits(&amount, function.getDataLayout())
            .getMaxValue()
            .uge(shift.getType()->getIntegerBitWidth()))
      freezeForNow(shift, changes);
  }
}

void thaw(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  thawWhere(function, changes,
            [](const llvm::Value& value) { return !mayStillBecomePoison(value); });
}

void thawAll(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  thawWhere(function, changes, [](const llvm::Value&) { return true; });
}

}  // namespace reedcc
