#include "passes/tuning/AlignmentConditions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kMostSteps = 300;
constexpr unsigned kMostBits = 6;

Value* readAgain(Value* value, IRBuilder<>& builder) {
  if (const std::optional<Field> field = fieldAtFixedOffset(value)) {
    Value* address = builder.CreatePtrAdd(field->parameter, builder.getInt(field->offset));
    return builder.CreateAlignedLoad(value->getType(), address, cast<LoadInst>(value)->getAlign());
  }
  auto* call = dyn_cast<Instruction>(value);
  return call != nullptr ? builder.Insert(call->clone()) : value;
}

}  // namespace

class AlignmentConditions::Search {
 public:
  Search(const AlignmentConditions& start, const DataLayout& layout)
      : found(start), layout_(layout) {}

  bool require(Value* value, unsigned bits) {
    if (++steps_ > kMostSteps || bits > kMostBits || !value->getType()->isIntOrPtrTy())
      return false;
    if (knownZeros(value) >= bits || isa<PoisonValue>(value)) return true;
    if (bits >= layout_.getTypeSizeInBits(value->getType())) return false;
    if (isFixedAtLaunch(value)) {
      found.zeroBits_[value] = std::max(found.zeroBits_.lookup(value), bits);
      return true;
    }
    if (auto* phi = dyn_cast<PHINode>(value)) return requireOfPhi(*phi, bits);
    if (auto* address = dyn_cast<GEPOperator>(value)) return requireOfAddress(*address, bits);

    Value* a = nullptr;
    Value* b = nullptr;
    const APInt* constant = nullptr;
    if (match(value, m_AddLike(m_Value(a), m_Value(b))) ||
        match(value, m_Sub(m_Value(a), m_Value(b))) ||
        match(value, m_Select(m_Value(), m_Value(a), m_Value(b))) ||
        match(value, m_MaxOrMin(m_Value(a), m_Value(b))))
      return require(a, bits) && require(b, bits);
    if (match(value, m_Mul(m_Value(a), m_Value(b)))) return requireOfProduct(a, b, bits);
    if (match(value, m_Shl(m_Value(a), m_APInt(constant))))
      return require(a, bits - constant->getLimitedValue(bits));
    if (match(value, m_Shr(m_Value(a), m_APInt(constant))))
      return require(a, bits + constant->getLimitedValue(kMostBits));
    if (match(value, m_SDiv(m_Value(a), m_Power2(constant))))
      return require(a, bits + constant->logBase2());
    if (isa<ZExtInst, SExtInst, TruncInst, AddrSpaceCastOperator>(value))
      return require(cast<User>(value)->getOperand(0), bits);
    return false;
  }

  AlignmentConditions found;

 private:
  unsigned knownZeros(Value* value) const {
    return computeKnownBits(value, layout_).countMinTrailingZeros();
  }

  // By induction: a phi that is being proved may be assumed.
  bool requireOfPhi(PHINode& phi, unsigned bits) {
    if (const auto open = assumed_.find(&phi); open != assumed_.end()) return open->second >= bits;
    assumed_[&phi] = bits;
    const bool holds =
        all_of(phi.incoming_values(), [&](Value* incoming) { return require(incoming, bits); });
    assumed_.erase(&phi);
    return holds;
  }

  bool requireOfAddress(GEPOperator& address, unsigned bits) {
    const unsigned width = layout_.getIndexTypeSizeInBits(address.getType());
    SmallMapVector<Value*, APInt, 4> scales;
    APInt offset(width, 0);
    if (!address.collectOffset(layout_, width, scales, offset) || offset.countr_zero() < bits)
      return false;
    return require(address.getPointerOperand(), bits) && all_of(scales, [&](const auto& scaled) {
             return require(scaled.first, bits - std::min(bits, scaled.second.countr_zero()));
           });
  }

  // Either factor can supply the zeros; take the one that asks less.
  bool requireOfProduct(Value* a, Value* b, unsigned bits) {
    const AlignmentConditions before = found;
    std::optional<AlignmentConditions> best;
    for (const auto& [factor, other] : {std::pair(b, a), std::pair(a, b)}) {
      if (require(factor, bits - std::min(bits, knownZeros(other))) &&
          (!best || found.conditionsOnSizes() < best->conditionsOnSizes()))
        best = found;
      found = before;
    }
    if (best) found = *best;
    return best.has_value();
  }

  const DataLayout& layout_;
  SmallDenseMap<PHINode*, unsigned> assumed_;
  unsigned steps_ = 0;
};

bool AlignmentConditions::require(Value* value, unsigned bits, const DataLayout& layout) {
  Search search(*this, layout);
  if (!search.require(value, bits)) return false;
  *this = search.found;
  return true;
}

unsigned AlignmentConditions::conditionsOnSizes() const {
  return count_if(zeroBits_,
                  [](const auto& entry) { return entry.first->getType()->isIntegerTy(); });
}

Value* AlignmentConditions::emitTest(IRBuilder<>& builder) const {
  Value* strayBits = builder.getInt32(0);
  for (const auto& [value, bits] : zeroBits_) {
    Value* copy = readAgain(value, builder);
    Value* low = copy->getType()->isPointerTy()
                     ? builder.CreatePtrToInt(copy, builder.getInt32Ty())
                     : builder.CreateZExtOrTrunc(copy, builder.getInt32Ty());
    strayBits = builder.CreateOr(builder.CreateAnd(low, (1U << bits) - 1), strayBits);
  }
  return builder.CreateIsNull(strayBits);
}

}  // namespace reedcc
