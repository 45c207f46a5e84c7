// A tile's rows lie a run-time distance apart. LLVM computes each row's address by itself, and in
// a loop keeps all of them in registers. This derives each from the one before.
//
//   load x[0*n + i];  load x[1*n + i];  load x[2*n + i]  ->  load p;  load p += n;  load p += n
//
// Each address is written as a sum in 64 bits. An extension is spread only over `int` arithmetic
// that promises not to overflow, and the promise holds for both addresses: they are accessed in
// one block, the earlier one first. No new address is inbounds.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kDeepestTerm = 6;
// In links. A shorter chain saves too little to make its accesses wait for each other.
constexpr size_t kShortestChain = 3;
constexpr size_t kMostCandidates = 16;

// base + offset + the sum of scale * term, modulo 2^64. A term of 32 bits is sign-extended.
struct LinearAddress {
  Value* base = nullptr;
  uint64_t offset = 0;
  SmallMapVector<Value*, uint64_t, 4> scales;

  void add(Value* value, uint64_t scale, unsigned depth = 0) {
    const bool isNarrow = value->getType()->isIntegerTy(32);
    Value* left = nullptr;
    Value* right = nullptr;
    const APInt* constant = nullptr;
    if (match(value, m_APInt(constant))) {
      offset += scale * constant->getSExtValue();
    } else if (depth == kDeepestTerm) {
      scales[value] += scale;
    } else if (!isNarrow && match(value, m_SExtLike(m_Value(left))) &&
               left->getType()->isIntegerTy(32)) {
      add(left, scale, depth + 1);
    } else if (const auto* step = dyn_cast<OverflowingBinaryOperator>(value);
               step == nullptr || (isNarrow && !step->hasNoSignedWrap())) {
      scales[value] += scale;
    } else if (match(value, m_Add(m_Value(left), m_Value(right)))) {
      add(left, scale, depth + 1);
      add(right, scale, depth + 1);
    } else if (match(value, m_Mul(m_Value(left), m_APInt(constant)))) {
      add(left, scale * constant->getSExtValue(), depth + 1);
    } else if (match(value, m_Shl(m_Value(left), m_APInt(constant))) && constant->ult(31)) {
      add(left, scale << constant->getZExtValue(), depth + 1);
    } else {
      scales[value] += scale;
    }
  }
};

LinearAddress linearFormOf(Value* address, const DataLayout& layout) {
  LinearAddress form;
  const auto isWide = [](const auto& term) { return term.first->getType()->isIntegerTy(64); };
  while (auto* element = dyn_cast<GetElementPtrInst>(address)) {
    SmallMapVector<Value*, APInt, 4> indices;
    APInt offset(64, 0);
    if (!element->collectOffset(layout, 64, indices, offset) || !all_of(indices, isWide)) break;
    form.offset += offset.getZExtValue();
    for (const auto& [index, scale] : indices) form.add(index, scale.getZExtValue());
    address = element->getPointerOperand();
  }
  form.base = address;
  return form;
}

// A term and its scale.
using Stride = std::pair<Value*, uint64_t>;

// The one term in which two addresses differ, apart from their offsets.
std::optional<Stride> strideBetween(const LinearAddress& from, const LinearAddress& to) {
  if (from.base != to.base) return std::nullopt;
  auto difference = to.scales;
  for (const auto& [term, scale] : from.scales) difference[term] -= scale;
  difference.remove_if([](const Stride& term) { return term.second == 0; });
  if (difference.size() != 1) return std::nullopt;
  return difference.front();
}

struct Link {
  Instruction* previous;
  Instruction* access;
  Stride stride;
  uint64_t offset;
};

bool isChainable(Instruction& access) {
  if (!isa<LoadInst, StoreInst>(access)) return false;
  // Addresses in the other spaces have 32 bits in the end.
  return addressOf(access)->getType()->getPointerAddressSpace() == 0 &&
         is_contained({Space::Global, Space::Unknown}, spaceOf(addressOf(access)));
}

// Links each access to the latest one that lies in its row or one stride away.
std::vector<Link> findLinks(BasicBlock& block) {
  std::vector<std::pair<Instruction*, LinearAddress>> earlier;
  std::vector<Link> links;
  for (Instruction& access : block) {
    if (!isChainable(access)) continue;
    LinearAddress form = linearFormOf(addressOf(access), block.getDataLayout());
    for (const auto& [previous, previousForm] :
         reverse(ArrayRef(earlier).take_back(kMostCandidates))) {
      const std::optional<Stride> stride = strideBetween(previousForm, form);
      if (!stride) continue;
      links.push_back({previous, &access, *stride, form.offset - previousForm.offset});
      break;
    }
    earlier.emplace_back(&access, std::move(form));
  }
  return links;
}

}  // namespace

void chainAddresses(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<WeakTrackingVH> replaced;
  for (BasicBlock& block : function) {
    const std::vector<Link> links = findLinks(block);
    DenseMap<Stride, size_t> lengths;
    for (const Link& link : links) ++lengths[link.stride];
    for (const Link& link : links) {
      if (lengths[link.stride] < kShortestChain) continue;
      changes.record(*link.access, "follows from the address before");
      IRBuilder<> builder(link.access);
      const auto [term, scale] = link.stride;
      Value* step = builder.CreateMul(builder.CreateSExt(term, builder.getInt64Ty()),
                                      builder.getInt64(scale));
      Value* row = builder.CreatePtrAdd(addressOf(*link.previous), step);
      replaced.emplace_back(addressOf(*link.access));
      setAddress(*link.access,
                 link.offset == 0 ? row : builder.CreatePtrAdd(row, builder.getInt64(link.offset)));
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace reedcc
