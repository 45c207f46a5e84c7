// Works out what a launch must be like for an address to be aligned: "parameter a is a multiple of
// 16 and n is a multiple of 4".
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

namespace reedcc {

class AlignmentConditions {
 public:
  // Adds the conditions under which the low `bits` bits of `value` are zero in every thread.
  // Returns false, and adds nothing, if there are no such conditions.
  bool require(llvm::Value* value, unsigned bits, const llvm::DataLayout& layout);

  bool empty() const { return zeroBits_.empty(); }

  // Pointers from the allocator always pass; each condition on a size is a gamble.
  unsigned conditionsOnSizes() const;

  // Emits the test, which has one result for the whole grid.
  llvm::Value* emitTest(llvm::IRBuilder<>& builder) const;

 private:
  class Search;

  // How many low bits of each parameter or launch dimension must be zero.
  llvm::SmallMapVector<llvm::Value*, unsigned, 4> zeroBits_;
};

}  // namespace reedcc
