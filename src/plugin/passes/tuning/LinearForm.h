#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>

#include <map>

namespace reedcc {

// constant + the sum of scale * term, modulo 2^64. Constants are sign-extended.
struct LinearForm {
  // Says whether a step is linear in the caller's arithmetic. It is asked about sums, differences,
  // disjoint ors, products with and shifts by a constant, and casts, which then count as their
  // operand.
  using IsLinear = llvm::function_ref<bool(const llvm::Operator&)>;
  using Terms = std::map<llvm::Value*, uint64_t>;

  // Adds scale * value, and takes it apart to a depth of `depth` steps.
  void add(llvm::Value* value, uint64_t scale, unsigned depth, IsLinear isLinear);

  // Adds the offsets that lead to `address`, and returns the pointer that they start from.
  llvm::Value* addOffsetsOf(llvm::Value* address, unsigned depth, IsLinear isLinear);

  // Equal for forms that lie a constant apart.
  Terms terms() const;

  uint64_t constant = 0;
  llvm::SmallMapVector<llvm::Value*, uint64_t, 4> scales;
};

}  // namespace reedcc
