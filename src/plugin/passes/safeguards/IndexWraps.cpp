// The back end takes the index of an inbounds address for non-negative, which it need not be, and
// then splits a constant off a sum that may wrap round: middle[(signed char)(x + 3)] is read from
// middle + x + 3.
//
//   getelementptr inbounds %p, sext (add i8 %x, 3)  ->  getelementptr %p, sext (add i8 %x, 3)
//
// This only withdraws a promise, and only where the sum lacks nsw. A sum of 32 bits wraps to an
// index of -2^31, which lies outside all memory but global.
#include <llvm/Analysis/ValueTracking.h>

#include "passes/tuning/Queries.h"

namespace reedcc {
namespace {

bool isExtendedWrappingSum(const llvm::Value* index, const llvm::GetElementPtrInst& address) {
  if (llvm::isKnownNonNegative(index, address.getDataLayout())) return false;
  bool isExtended = index->getType()->getScalarSizeInBits() < 64;
  while (llvm::isa<llvm::SExtInst, llvm::TruncInst>(index)) {
    isExtended |= llvm::isa<llvm::SExtInst>(index);
    index = llvm::cast<llvm::CastInst>(index)->getOperand(0);
  }
  const auto* sum = llvm::dyn_cast<llvm::AddOperator>(index);
  if (!isExtended || !sum || sum->hasNoSignedWrap()) return false;
  const Space space = spaceOf(&address);
  return sum->getType()->getScalarSizeInBits() < 32 || space == Space::Global ||
         space == Space::Unknown;
}

}  // namespace

void keepIndexWraps(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (!address || !address->isInBounds() ||
        llvm::none_of(address->indices(), [&](const llvm::Value* index) {
          return isExtendedWrappingSum(index, *address);
        }))
      continue;
    address->setNoWrapFlags(llvm::GEPNoWrapFlags::none());
    changes.record(*address, "its index may wrap round");
  }
}

}  // namespace reedcc
