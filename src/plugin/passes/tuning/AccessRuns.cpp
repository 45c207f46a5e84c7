#include "passes/tuning/AccessRuns.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr size_t kMostOpenRuns = 32;

// base + scale * extend(index) + offset. Without a 32-bit index the scale is zero.
struct Address {
  Value* base;
  int64_t offset;
  int64_t scale = 0;
  const SCEV* index = nullptr;
  bool isSigned = false;
};

Address takeApart(Instruction& access, ScalarEvolution& evolution) {
  const DataLayout& layout = access.getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(addressOf(access)->getType()), 0);
  Value* base = addressOf(access)->stripAndAccumulateConstantOffsets(layout, offset,
                                                                     /*AllowNonInbounds=*/true);
  auto* element = dyn_cast<GEPOperator>(base);
  Value* index = nullptr;
  if (element == nullptr || element->getNumIndices() != 1 ||
      !match(element->getOperand(1), m_ZExtOrSExt(m_Value(index))) ||
      !index->getType()->isIntegerTy(32))
    return {base, offset.getSExtValue()};
  return {element->getPointerOperand(), offset.getSExtValue(),
          static_cast<int64_t>(layout.getTypeAllocSize(element->getSourceElementType())),
          evolution.getSCEV(index), isa<SExtInst>(element->getOperand(1))};
}

std::optional<int64_t> offsetFrom(const Address& origin, const Address& address,
                                  ScalarEvolution& evolution) {
  if (origin.base != address.base || origin.scale != address.scale ||
      origin.isSigned != address.isSigned)
    return std::nullopt;
  if (origin.index == address.index) return address.offset;
  // An aligned window shows that the index does not wrap only if the index alone moves through it.
  if (origin.index == nullptr || address.index == nullptr || origin.offset != address.offset ||
      !isPowerOf2_64(address.scale))
    return std::nullopt;
  const auto elements = evolution.computeConstantDifference(address.index, origin.index);
  if (!elements || !elements->isSignedIntN(16)) return std::nullopt;
  return address.offset + elements->getSExtValue() * address.scale;
}

struct OpenRun {
  Address origin;
  bool isStore;
  size_t position;
  // A run moves by its index or by constants, never both.
  std::optional<bool> movesByIndex;
};

}  // namespace

std::optional<Window> AccessRun::windowAt(int64_t start, int64_t bytes) const {
  Window window{.bytes = bytes};
  int64_t end = start;
  while (end < start + bytes) {
    const auto access = accesses.find(end);
    if (access == accesses.end() || bytesOf(*access->second) == 0) return std::nullopt;
    window.accesses.push_back(access->second);
    end += static_cast<int64_t>(bytesOf(*access->second));
  }
  if (end != start + bytes || window.accesses.size() < 2) return std::nullopt;
  return window;
}

std::vector<AccessRun> findAccessRuns(BasicBlock& block, ScalarEvolution& evolution) {
  std::vector<AccessRun> runs;
  SmallVector<OpenRun> open;
  for (Instruction& access : block) {
    if (!access.mayReadOrWriteMemory() || isAssumeLikeIntrinsic(&access)) continue;
    if (!isa<LoadInst, StoreInst>(access) || access.isVolatile() || access.isAtomic()) {
      open.clear();
      continue;
    }
    const Address address = takeApart(access, evolution);
    const bool isStore = isa<StoreInst>(access);
    erase_if(open, [&](const OpenRun& run) {
      return (isStore || run.isStore) && !offsetFrom(run.origin, address, evolution) &&
             !inDifferentObjects(run.origin.base, address.base);
    });
    const Space space = spaceOf(address.base);
    if (space != Space::Global && space != Space::Shared) continue;

    if (open.size() == kMostOpenRuns) open.erase(open.begin());
    OpenRun* run = find_if(open, [&](const OpenRun& other) {
      return other.isStore == isStore && offsetFrom(other.origin, address, evolution) &&
             other.movesByIndex != (other.origin.index == address.index);
    });
    if (run == open.end()) {
      run = &open.emplace_back(OpenRun{address, isStore, runs.size()});
      runs.emplace_back();
    } else {
      run->movesByIndex = run->origin.index != address.index;
    }
    runs[run->position].accesses.emplace(*offsetFrom(run->origin, address, evolution), &access);
  }
  return runs;
}

}  // namespace reedcc
