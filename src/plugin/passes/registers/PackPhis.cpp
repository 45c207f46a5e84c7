// An array of halves that is filled and read by the word is still split into its elements if any
// code copies those one by one. Each then takes a whole register round the loop, and is unpacked
// and packed again in every iteration.
//
//   %lo = phi [%x], [%y];  %hi = phi [%x >> 16], [%y >> 16]
//   %word = %hi << 16 | %lo & 0xffff                         ->  %word = phi [%x], [%y]
//
// The phis stand in one block, so they choose by the same edge. The word is put together at the end
// of each edge's block instead, from the same pieces, by arithmetic that cannot fail.
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr unsigned kMostPieces = 8;
constexpr unsigned kDeepestPhi = 16;

// It gives a word the bits (value << shift) & mask.
struct Piece {
  Value* value;
  uint64_t shift;
  uint64_t mask;

  auto operator<=>(const Piece&) const = default;
};
using Pieces = std::vector<Piece>;

uint64_t allBitsOf(const Value* value) {
  return maskTrailingOnes<uint64_t>(value->getType()->getScalarSizeInBits());
}

void addPieces(Piece piece, Pieces& pieces) {
  piece.mask &= allBitsOf(piece.value) << piece.shift;
  Value* left = nullptr;
  Value* right = nullptr;
  uint64_t number = 0;
  if (pieces.size() > kMostPieces) return;
  if (match(piece.value, m_OneUse(m_Or(m_Value(left), m_Value(right))))) {
    addPieces({left, piece.shift, piece.mask}, pieces);
    addPieces({right, piece.shift, piece.mask}, pieces);
  } else if (match(piece.value, m_And(m_Value(left), m_ConstantInt(number)))) {
    addPieces({left, piece.shift, piece.mask & number << piece.shift}, pieces);
  } else if (match(piece.value, m_Shl(m_Value(left), m_ConstantInt(number))) &&
             number < 64 - piece.shift) {
    addPieces({left, piece.shift + number, piece.mask}, pieces);
  } else if (match(piece.value, m_ZExt(m_Value(left)))) {
    addPieces({left, piece.shift, piece.mask}, pieces);
  } else {
    pieces.push_back(piece);
  }
}

// The word of `type` that has all the pieces in their places already, and else null.
Value* originOf(const Pieces& pieces, Type* type) {
  Value* origin = nullptr;
  uint64_t covered = 0;
  for (const auto& [value, shift, mask] : pieces) {
    Value* word = value;
    match(value, m_Trunc(m_Value(word)));
    if (shift != 0 && !match(word, m_LShr(m_Value(word), m_SpecificInt(shift)))) return nullptr;
    if (word->getType() != type || (origin != nullptr && word != origin)) return nullptr;
    origin = word;
    covered |= mask;
  }
  return covered == allBitsOf(origin) ? origin : nullptr;
}

// The block of which all pieces are phis, and else null.
BasicBlock* blockOfPhis(const Pieces& pieces) {
  auto* first = dyn_cast<PHINode>(pieces.front().value);
  const bool agree = first != nullptr && all_of(pieces, [&](const Piece& piece) {
                       auto* phi = dyn_cast<PHINode>(piece.value);
                       return phi != nullptr && phi->getParent() == first->getParent();
                     });
  return agree ? first->getParent() : nullptr;
}

Pieces comingFrom(const BasicBlock* from, Pieces pieces) {
  for (Piece& piece : pieces)
    piece.value = cast<PHINode>(piece.value)->getIncomingValueForBlock(from);
  return pieces;
}

bool comeFromAWord(const Pieces& pieces, Type* type) {
  std::vector<Pieces> reached{pieces};
  for (size_t next = 0; next < std::min<size_t>(reached.size(), kDeepestPhi); ++next) {
    BasicBlock* block = blockOfPhis(reached[next]);
    if (block == nullptr) continue;
    for (const BasicBlock* from : predecessors(block)) {
      const Pieces incoming = comingFrom(from, reached[next]);
      if (originOf(incoming, type) != nullptr) return true;
      if (!is_contained(reached, incoming)) reached.push_back(incoming);
    }
  }
  return false;
}

class Packer {
 public:
  Value* pack(const Pieces& pieces, Type* type, Instruction* place, unsigned depth = 0) {
    if (Value* origin = originOf(pieces, type)) return origin;
    BasicBlock* block = blockOfPhis(pieces);
    if (block == nullptr || depth == kDeepestPhi) return assemble(pieces, type, place);
    PHINode*& known = words_[{pieces, type}];
    if (known != nullptr) return known;
    PHINode* word = known = PHINode::Create(type, pred_size(block), "", block->begin());
    for (BasicBlock* from : predecessors(block)) {
      // A switch may have several edges to one block, which must bring the same value.
      word->addIncoming(
          word->getBasicBlockIndex(from) >= 0
              ? word->getIncomingValueForBlock(from)
              : pack(comingFrom(from, pieces), type, from->getTerminator(), depth + 1),
          from);
    }
    return word;
  }

 private:
  static Value* assemble(const Pieces& pieces, Type* type, Instruction* place) {
    IRBuilder<> builder(place);
    Value* word = Constant::getNullValue(type);
    for (const auto& [value, shift, mask] : pieces) {
      if (mask == 0) continue;
      Value* moved = builder.CreateShl(builder.CreateZExt(value, type), shift);
      word = builder.CreateOr(builder.CreateAnd(moved, mask), word);
    }
    return word;
  }

  std::map<std::pair<Pieces, Type*>, PHINode*> words_;
};

}  // namespace

void packPhis(Function& function, FunctionAnalysisManager&, Changes& changes) {
  Packer packer;
  for (Instruction& word : instructions(function)) {
    Type* type = word.getType();
    if (word.getOpcode() != Instruction::Or || !(type->isIntegerTy(32) || type->isIntegerTy(64)))
      continue;
    Pieces pieces;
    for (Value* half : word.operands()) addPieces({half, 0, allBitsOf(&word)}, pieces);
    if (pieces.size() > kMostPieces || !comeFromAWord(pieces, type)) continue;
    sort(pieces, [](const Piece& a, const Piece& b) { return a.mask < b.mask; });
    changes.record(word, "stays packed across branches");
    word.replaceAllUsesWith(packer.pack(pieces, type, &word));
  }
}

}  // namespace reedcc
