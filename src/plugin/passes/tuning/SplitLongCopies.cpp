// LLVM's back end copies or clears a class or array of over 64 bytes one byte at a time, however
// it is aligned. This uses the widest accesses that the alignment allows.
//
//   memcpy(ptr align 8 %d, ptr align 8 %s, 200)  ->  3 x (8 loads, 8 stores), 1 load, 1 store
//
// The pieces cover the same bytes, from the lowest up. A memmove is one group, so that all of it is
// loaded before any is stored.
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

// In bytes.
constexpr uint64_t kWidestPiece = 16, kCopyGroup = 64, kLongestMove = 128, kLongestUnrolled = 512;

uint64_t widestPieceOf(const MemIntrinsic& operation) {
  Align alignment = operation.getDestAlign().valueOrOne();
  if (const auto* copy = dyn_cast<MemTransferInst>(&operation))
    alignment = std::min(alignment, copy->getSourceAlign().valueOrOne());
  return std::min(alignment.value(), kWidestPiece);
}

Value* contentsOfPiece(IRBuilder<>& builder, MemIntrinsic& operation, Value* offset,
                       uint64_t width) {
  IntegerType* word = builder.getIntNTy(8 * std::min<uint64_t>(width, 4));
  if (auto* copy = dyn_cast<MemTransferInst>(&operation)) {
    Type* type = width > 4 ? FixedVectorType::get(word, width / 4) : cast<Type>(word);
    return builder.CreateAlignedLoad(type,
                                     builder.CreateInBoundsPtrAdd(copy->getRawSource(), offset),
                                     Align(width), copy->isVolatile());
  }
  Value* repeated =
      builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(operation).getValue(), word),
                        builder.getInt(APInt::getSplat(word->getBitWidth(), APInt(8, 1))));
  return width > 4 ? builder.CreateVectorSplat(width / 4, repeated) : repeated;
}

// `start` is a multiple of the widest piece.
void emitGroup(IRBuilder<>& builder, MemIntrinsic& operation, Value* start, uint64_t bytes) {
  SmallVector<std::tuple<Value*, Value*, uint64_t>> pieces;
  for (uint64_t done = 0, width = 0; done < bytes; done += width) {
    width = std::min(widestPieceOf(operation), bit_floor(bytes - done));
    Value* offset = builder.CreateAdd(start, builder.getInt64(done));
    pieces.emplace_back(contentsOfPiece(builder, operation, offset, width), offset, width);
  }
  for (const auto& [contents, offset, width] : pieces)
    builder.CreateAlignedStore(contents,
                               builder.CreateInBoundsPtrAdd(operation.getRawDest(), offset),
                               Align(width), operation.isVolatile());
}

void splitIntoGroups(MemIntrinsic& operation, uint64_t length) {
  const uint64_t group = isa<MemMoveInst>(operation) ? length : kCopyGroup;
  const uint64_t rounds = length > kLongestUnrolled ? length / group : 0;
  IRBuilder<> builder(&operation);
  if (rounds != 0) {
    const auto [body, round] =
        SplitBlockAndInsertSimpleForLoop(builder.getInt64(rounds), operation.getIterator());
    builder.SetInsertPoint(body);
    emitGroup(builder, operation, builder.CreateMul(round, builder.getInt64(group)), group);
    builder.SetInsertPoint(&operation);
  }
  for (uint64_t done = rounds * group; done < length; done += group)
    emitGroup(builder, operation, builder.getInt64(done), std::min(group, length - done));
  operation.eraseFromParent();
}

}  // namespace

void splitLongCopies(Function& function, FunctionAnalysisManager&, Changes& changes) {
  SmallVector<std::pair<MemIntrinsic*, uint64_t>> operations;
  for (Instruction& instruction : instructions(function)) {
    auto* operation = dyn_cast<MemIntrinsic>(&instruction);
    const std::optional<APInt> length = operation ? operation->getLengthInBytes() : std::nullopt;
    if (length && length->ugt(kCopyGroup) && widestPieceOf(*operation) > 1 &&
        !(isa<MemMoveInst>(operation) && length->ugt(kLongestMove)))
      operations.emplace_back(operation, length->getZExtValue());
  }
  for (const auto& [operation, length] : operations) {
    changes.record(*operation, Twine(widestPieceOf(*operation)) + " bytes at a time");
    splitIntoGroups(*operation, length);
  }
}

}  // namespace reedcc
