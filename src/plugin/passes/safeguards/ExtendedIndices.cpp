// LLVM 22's load and store vectorizer takes the distance between p[ext(x)] and p[ext(x + d)] for
// d elements, and then merges or widens the accesses. That is wrong where the two element types
// differ, where d elements overflow x's type as bytes or as a signed number, and where only the
// lower index can't wrap.
//
//   getelementptr i32, %p, (zext %x)      getelementptr i32, %p, (zext %x)
//   getelementptr i8, %p, (zext %x)   ->  getelementptr i8, %p, (zext (freeze %x))
//
// A freeze changes no defined value, and the vectorizer finds no distance across it.
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// Evaluates an expression with hashes for its unknowns. Two expressions that lie a constant apart
// get the same `variable`, so they find each other without a comparison of all pairs.
class LinearHasher {
 public:
  struct Hash {
    uint64_t variable = 0, constant = 0;
  };

  Hash of(const llvm::SCEV* expression) {
    if (const auto known = hashes_.find(expression); known != hashes_.end()) return known->second;
    const Hash hash = compute(expression);
    return hashes_[expression] = hash;
  }

 private:
  Hash compute(const llvm::SCEV* expression) {
    if (const auto* constant = llvm::dyn_cast<llvm::SCEVConstant>(expression))
      return {.constant = constant->getAPInt().getZExtValue()};
    const llvm::ArrayRef<const llvm::SCEV*> operands = expression->operands();
    if (llvm::isa<llvm::SCEVAddExpr>(expression)) {
      Hash sum;
      for (const llvm::SCEV* term : operands)
        sum = {sum.variable + of(term).variable, sum.constant + of(term).constant};
      return sum;
    }
    if (llvm::isa<llvm::SCEVMulExpr>(expression)) {
      const bool isScaled = llvm::isa<llvm::SCEVConstant>(operands.front());
      const uint64_t scale = isScaled ? of(operands.front()).constant : 1;
      const auto rest = operands.drop_front(isScaled);
      const Hash hash = rest.size() == 1 ? of(rest.front()) : Hash{llvm::hash_combine_range(rest)};
      return {scale * hash.variable, scale * hash.constant};
    }
    if (const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(expression)) {
      Hash sum = of(operands.front());
      for (const auto& [order, step] : llvm::enumerate(operands.drop_front()))
        sum.variable += (of(step).variable + of(step).constant) *
                        llvm::hash_combine(recurrence->getLoop(), order);
      return sum;
    }
    return {llvm::hash_value(expression)};
  }

  llvm::DenseMap<const llvm::SCEV*, Hash> hashes_;
};

struct ExtendedIndex {
  llvm::GetElementPtrInst* address;
  llvm::CastInst* extension;

  llvm::Value* narrow() const { return extension->getOperand(0); }
  unsigned width() const { return narrow()->getType()->getIntegerBitWidth(); }

  uint64_t stride() const {
    return std::next(llvm::gep_type_begin(address), address->getNumIndices() - 1)
        .getSequentialElementStride(address->getDataLayout());
  }

  bool addsLargeUnsigned() const {
    using namespace llvm::PatternMatch;
    return match(extension, m_ZExt(m_NUWAdd(m_Value(), m_Negative())));
  }

  bool isSumThatCannotWrap() const {
    const auto* sum = llvm::dyn_cast<llvm::AddOperator>(narrow());
    return sum && (llvm::isa<llvm::SExtInst>(extension) ? sum->hasNoSignedWrap()
                                                        : sum->hasNoUnsignedWrap());
  }
};

using ExtendedIndices = llvm::SmallVector<ExtendedIndex, 4>;

// Grouped by what the vectorizer itself compares.
auto extendedIndicesOf(llvm::Function& function) {
  llvm::MapVector<std::tuple<llvm::Value*, unsigned, unsigned, llvm::Type*>, ExtendedIndices>
      groups;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (!address || address->getType()->isVectorTy()) continue;
    llvm::Value* last = std::prev(address->op_end())->get();
    if (!llvm::isa<llvm::SExtInst, llvm::ZExtInst>(last)) continue;
    auto* extension = llvm::cast<llvm::CastInst>(last);
    if (extension->getSrcTy()->getIntegerBitWidth() > 64) continue;
    groups[{address->getPointerOperand(), address->getNumOperands(), extension->getOpcode(),
            extension->getSrcTy()}]
        .push_back({address, extension});
  }
  return groups;
}

// Takes out the indices that lie a constant from the first. Returns those of them whose distance
// from another may be mistaken.
ExtendedIndices takeMisleading(ExtendedIndices& indices, llvm::ScalarEvolution& evolution) {
  const ExtendedIndex first = indices.front();
  // Half the range of a signed distance, since two indices may lie on either side of the first.
  const uint64_t reach = (uint64_t{1} << first.width()) / 4;
  ExtendedIndices misleading;
  llvm::SmallVector<std::pair<ExtendedIndex, int64_t>> mayWrap;
  int64_t lowestSafeSum = INT64_MAX;
  for (const ExtendedIndex& index : std::exchange(indices, {})) {
    const auto* distance = llvm::dyn_cast<llvm::SCEVConstant>(evolution.getMinusSCEV(
        evolution.getSCEV(index.narrow()), evolution.getSCEV(first.narrow())));
    if (!distance) {
      indices.push_back(index);
      continue;
    }
    const llvm::APInt& elements = distance->getAPInt();
    if (index.address->getSourceElementType() != first.address->getSourceElementType() ||
        index.addsLargeUnsigned() ||
        llvm::SaturatingMultiply(elements.abs().getZExtValue(), index.stride()) >= reach)
      misleading.push_back(index);
    else if (index.isSumThatCannotWrap())
      lowestSafeSum = std::min(lowestSafeSum, elements.getSExtValue());
    else
      mayWrap.emplace_back(index, elements.getSExtValue());
  }
  for (const auto& [index, elements] : mayWrap)
    if (elements > lowestSafeSum) misleading.push_back(index);
  return misleading;
}

void freeze(const ExtendedIndex& index) {
  llvm::IRBuilder<> builder(index.address);
  std::prev(index.address->op_end())
      ->set(builder.CreateCast(index.extension->getOpcode(), builder.CreateFreeze(index.narrow()),
                               index.extension->getDestTy()));
}

}  // namespace

void keepIndicesApart(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                      Changes& changes) {
  LinearHasher hasher;
  for (const auto& [_, group] : extendedIndicesOf(function)) {
    if (group.size() < 2) continue;
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    llvm::MapVector<uint64_t, ExtendedIndices> related;
    for (const ExtendedIndex& index : group)
      related[hasher.of(evolution.getSCEV(index.narrow())).variable &
              llvm::maskTrailingOnes<uint64_t>(index.width())]
          .push_back(index);
    ExtendedIndices misleading;
    for (auto& [_, indices] : related)
      while (!indices.empty()) misleading.append(takeMisleading(indices, evolution));
    for (const ExtendedIndex& index : misleading) {
      freeze(index);
      changes.record(*index.address, "its distance from another address could be mistaken");
    }
  }
}

}  // namespace reedcc
