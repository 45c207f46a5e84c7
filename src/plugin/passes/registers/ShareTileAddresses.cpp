// CuTe computes each wgmma descriptor and stmatrix address of a tile by itself, in 64 bits. LLVM
// hoists them all, and they crowd the accumulators out of their registers. This derives those that
// lie a constant apart from the first in their block, right where they are used.
//
//   stmatrix [%a];  stmatrix [%b]      ->  stmatrix [%a];  stmatrix [%a + 24576]
//   wgmma %d;  wgmma %e                ->  wgmma %d;  wgmma {low(%d) + 2, 0x40000040}
//
// Each operand keeps its value. Low words are compared as sums modulo 2^32, which needs no promise
// about overflow, and a descriptor is rebuilt only if all of its high word is known.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/Utilities.h"
#include "passes/tuning/LinearForm.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kDeepestTileTerm = 8;

bool isLinearInLowWord(const Operator& step) {
  const auto holdsWord = [](Type* type) { return type->isIntegerTy(32) || type->isIntegerTy(64); };
  return holdsWord(step.getType()) && holdsWord(step.getOperand(0)->getType());
}

LinearForm lowWordOf(Value* operand) {
  LinearForm form;
  Value* pointer = nullptr;
  const bool isAddress = match(operand, m_TruncOrSelf(m_PtrToInt(m_Value(pointer))));
  auto* shared = isAddress ? dyn_cast<AddrSpaceCastInst>(pointer) : nullptr;
  if (shared != nullptr && shared->getDestAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
    form.scales[form.addOffsetsOf(shared->getOperand(0), kDeepestTileTerm, isLinearInLowWord)] = 1;
  else
    form.add(operand, 1, kDeepestTileTerm, isLinearInLowWord);
  return form;
}

std::optional<uint32_t> highWordOf(const Value& descriptor, const DataLayout& layout) {
  const KnownBits high = computeKnownBits(&descriptor, layout).extractBits(32, 32);
  if (!high.isConstant()) return std::nullopt;
  return high.getConstant().getZExtValue();
}

// Volatile, so that the back end neither hoists nor merges it.
Value* derive(IRBuilder<>& builder, Value* base, uint32_t distance, std::optional<uint32_t> high) {
  Value* low = builder.CreateTrunc(base, builder.getInt32Ty());
  if (!high)
    return callVolatileAsm(builder, low->getType(), "add.s32 $0, $1, $2;", "=r,r,n",
                           {low, builder.getInt32(distance)});
  return callVolatileAsm(builder, builder.getInt64Ty(),
                         "{ .reg .b32 low; add.s32 low, $1, $2; mov.b64 $0, {low, $3}; }",
                         "=l,r,n,n", {low, builder.getInt32(distance), builder.getInt32(*high)});
}

SmallVector<Use*> tileOperandsIn(BasicBlock& block) {
  SmallVector<Use*> operands;
  for (Instruction& instruction : block) {
    const bool multiplies = isAsmWith(instruction, "wgmma.mma_async");
    if (!multiplies && !isAsmWith(instruction, "stmatrix.")) continue;
    for (Use& operand : cast<CallBase>(instruction).args())
      if (isa<Instruction>(operand) && operand->getType()->isIntegerTy(multiplies ? 64 : 32) &&
          (multiplies || operand.getOperandNo() == 0))
        operands.push_back(&operand);
  }
  return operands;
}

}  // namespace

void shareTileAddresses(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<WeakTrackingVH> replaced;
  for (BasicBlock& block : function) {
    // The first operand with such terms, and its constant.
    std::map<LinearForm::Terms, std::pair<Value*, uint64_t>> bases;
    for (Use* operand : tileOperandsIn(block)) {
      const bool isDescriptor = operand->get()->getType()->isIntegerTy(64);
      const auto high =
          isDescriptor ? highWordOf(*operand->get(), function.getDataLayout()) : std::nullopt;
      if (isDescriptor && !high) continue;
      const LinearForm form = lowWordOf(*operand);
      const auto [base, constant] =
          bases.try_emplace(form.terms(), *operand, form.constant).first->second;
      if (constant == form.constant) continue;
      IRBuilder<> builder(cast<Instruction>(operand->getUser()));
      changes.record(*builder.GetInsertPoint(), "derives its address from an earlier one");
      replaced.emplace_back(*operand);
      operand->set(derive(builder, base, form.constant - constant, high));
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace reedcc
