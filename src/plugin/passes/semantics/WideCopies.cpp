// Short copies move their bytes as nvcc's do.
//
// widen-copies: CUDA promises that assigning a float4, or any 16 aligned bytes, is one access.
// LLVM's back end copies 8 bytes at a time, which lets another thread see half a value.
//
//   memcpy(ptr align 16 %d, ptr align 16 %s, 16)  ->  store (load <4 x i32>, ptr %s), ptr %d
//
// load-before-copying: nvcc loads all bytes before it stores any, so a window may be moved within
// itself. LLVM's back end does that for memmove.
//
//   memcpy(ptr %d, ptr %s, 6)  ->  memmove(ptr %d, ptr %s, 6)
//
// Both write the same bytes as the copy did wherever that was defined.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/tuning/Queries.h"

namespace reedcc {
namespace {

constexpr uint64_t accessBytes = 16;
constexpr uint64_t longestCopy = 16 * accessBytes;
// From here on the back end writes a loop, which runs upwards as nvcc's does.
constexpr uint64_t shortestLoopedCopy = 128;
constexpr llvm::Align accessAlignment = llvm::Align::Constant<accessBytes>();

bool fitsWideAccesses(const llvm::MemIntrinsic& operation) {
  const auto* length = llvm::dyn_cast<llvm::ConstantInt>(operation.getLength());
  if (!length || length->getZExtValue() % accessBytes != 0 ||
      length->getZExtValue() > longestCopy ||
      operation.getDestAlign().valueOrOne() < accessAlignment)
    return false;
  if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&operation))
    return copy->getSourceAlign().valueOrOne() >= accessAlignment;
  const auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&operation);
  return fill && llvm::isa<llvm::ConstantInt>(fill->getValue());
}

void expand(llvm::MemIntrinsic& operation) {
  llvm::IRBuilder<> builder(&operation);
  auto* type = llvm::FixedVectorType::get(builder.getInt32Ty(), accessBytes / 4);
  const uint64_t count =
      llvm::cast<llvm::ConstantInt>(operation.getLength())->getZExtValue() / accessBytes;
  std::vector<llvm::Value*> values;
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&operation)) {
    for (uint64_t index = 0; index < count; ++index) {
      values.push_back(builder.CreateAlignedLoad(
          type, builder.CreateConstInBoundsGEP1_64(type, copy->getRawSource(), index),
          accessAlignment, copy->isVolatile()));
    }
  } else {
    const auto* byte =
        llvm::cast<llvm::ConstantInt>(llvm::cast<llvm::MemSetInst>(operation).getValue());
    values.assign(count, llvm::ConstantInt::get(type, llvm::APInt::getSplat(32, byte->getValue())));
  }
  for (uint64_t index = 0; index < count; ++index) {
    builder.CreateAlignedStore(
        values[index], builder.CreateConstInBoundsGEP1_64(type, operation.getRawDest(), index),
        accessAlignment, operation.isVolatile());
  }
  operation.eraseFromParent();
}

}  // namespace

void widenCopies(llvm::Module& module, Changes& changes) {
  for (llvm::MemIntrinsic* operation : instructionsOf<llvm::MemIntrinsic>(module)) {
    if (!fitsWideAccesses(*operation)) continue;
    changes.record(*operation, "16 bytes at a time");
    expand(*operation);
  }
}

void loadBeforeCopying(llvm::Module& module, Changes& changes) {
  for (llvm::MemCpyInst* copy : instructionsOf<llvm::MemCpyInst>(module)) {
    const std::optional<llvm::APInt> bytes = copy->getLengthInBytes();
    if (!bytes || bytes->uge(shortestLoopedCopy) ||
        inDifferentObjects(copy->getRawDest(), copy->getRawSource()))
      continue;
    changes.record(*copy, "may overlap");
    copy->setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(
        &module, llvm::Intrinsic::memmove, copy->getFunctionType()->params().take_front(3)));
  }
}

}  // namespace reedcc
