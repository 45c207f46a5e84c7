// The neighbours of a stencil lie a constant apart, which an access can add for free. To see that
// takes the promise that `int` arithmetic does not overflow, and LLVM forgets it when it multiplies
// out (i + 1) * 64 or reorders a sum. So indices are compared before that.
//
//   load a[i * 64 + j]                load a[i * 64 + j]
//   load b[(i + 1) * 64 + j]    ->    load (b + (i * 64 + j))[64]
//
// An index whose every step is nsw has its exact value or is poison. The earlier one is accessed,
// so it is exact, and the later one is either that plus the constant or poison. No 32-bit value is
// computed that the program did not compute.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include <map>

#include "passes/tuning/LinearForm.h"
#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// What an access can hold as its offset, with the sign.
constexpr unsigned kOffsetBits = 24;
constexpr unsigned kDeepestIndexTerm = 8;
// Only so many earlier indices of the same form are tried, which keeps the time linear.
constexpr size_t kMostBases = 8;

bool isExact(const Operator& step) {
  const auto* arithmetic = dyn_cast<OverflowingBinaryOperator>(&step);
  return !isa<CastInst>(step) && (arithmetic == nullptr || arithmetic->hasNoSignedWrap());
}

struct IndexedAddress {
  GetElementPtrInst* address;
  uint64_t constant;

  Use& index() const { return address->getOperandUse(address->getNumOperands() - 1); }
};

// Shared and local addresses have 32 bits, so a constant comes off them without any promise.
std::optional<LinearForm> linearIndexOf(GetElementPtrInst& address) {
  Value* narrow = nullptr;
  LinearForm index;
  const Space space = spaceOf(&address);
  if (!address.getType()->isPointerTy() || (space != Space::Global && space != Space::Unknown) ||
      !match(address.getOperand(address.getNumOperands() - 1), m_SExtLike(m_Value(narrow))) ||
      !narrow->getType()->isIntegerTy(32))
    return std::nullopt;
  index.add(narrow, 1, kDeepestIndexTerm, isExact);
  if (index.terms().empty() || any_of(make_first_range(index.scales), IsaPred<UndefValue>))
    return std::nullopt;
  return index;
}

bool isNear(const IndexedAddress& base, const IndexedAddress& later) {
  const auto elements = static_cast<int64_t>(later.constant - base.constant);
  const uint64_t size =
      later.address->getDataLayout().getTypeAllocSize(later.address->getResultElementType());
  return isInt<kOffsetBits>(elements) && isUInt<kOffsetBits>(size) &&
         isInt<kOffsetBits>(elements * static_cast<int64_t>(size));
}

// In another array the base's index may lie outside, so only an address in the same is inbounds.
void rebase(const IndexedAddress& later, const IndexedAddress& base) {
  GetElementPtrInst& address = *later.address;
  IRBuilder<> builder(&address);
  later.index().set(base.index());
  Instruction* start = base.address;
  GEPNoWrapFlags flags = GEPNoWrapFlags::none();
  if (!address.isIdenticalToWhenDefined(base.address)) {
    start = builder.Insert(address.clone());
    start->dropPoisonGeneratingFlags();
  } else if (address.isInBounds() && base.address->isInBounds()) {
    flags = GEPNoWrapFlags::inBounds();
  }
  address.replaceAllUsesWith(builder.CreateGEP(address.getResultElementType(), start,
                                               builder.getInt64(later.constant - base.constant), "",
                                               flags));
  address.eraseFromParent();
}

}  // namespace

void shareIndices(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  const DominatorTree& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  // A base from outside a loop would hold two registers all through it.
  std::map<std::pair<const Loop*, LinearForm::Terms>, SmallVector<IndexedAddress>> bases;
  for (const DomTreeNode* node : depth_first(dominators.getRootNode())) {
    for (Instruction& instruction : make_early_inc_range(*node->getBlock())) {
      auto* address = dyn_cast<GetElementPtrInst>(&instruction);
      std::optional<LinearForm> index = address ? linearIndexOf(*address) : std::nullopt;
      if (!index) continue;
      const IndexedAddress later{address, index->constant};
      auto& earlier = bases[{loops.getLoopFor(node->getBlock()), index->terms()}];
      const auto* base = find_if(earlier, [&](const IndexedAddress& candidate) {
        return dominators.dominates(candidate.address, address) && isNear(candidate, later);
      });
      if (base == earlier.end()) {
        if (earlier.size() == kMostBases) earlier.erase(earlier.begin());
        if (programUndefinedIfPoison(address)) earlier.push_back(later);
      } else if (base->constant != later.constant) {
        changes.record(*address, "shares an earlier index");
        rebase(later, *base);
      }
    }
  }
}

}  // namespace reedcc
