// A guarded load of halves or bytes is unpacked under its guard, so the thread waits for it there,
// and for the next such load in turn. Unpacked behind the join, the loads wait together.
//
//   A: %v = load <2 x i16>;  %lo = extract %v, 0;  %hi = extract %v, 1
//   J: phi [%lo, A], [0, B];  phi [%hi, A], [0, B]   ->  %w = phi [%v, A], [<0, 0>, B];  extract …
//
// The phis stand in one block, so they choose by the same edge, and each lane holds what its phi
// did.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/Utilities.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

// For each load, the phi that takes each lane, or null.
using Lanes = SmallMapVector<LoadInst*, SmallVector<PHINode*, 16>, 4>;

Lanes lanesJoinedIn(BasicBlock& join) {
  Lanes lanes;
  for (PHINode& phi : join.phis()) {
    if (phi.getType()->getScalarSizeInBits() >= 32 || phi.getType()->isPointerTy()) continue;
    for (auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
      Value* vector = nullptr;
      uint64_t lane = 0;
      if (!match(value.get(), m_OneUse(m_ExtractElt(m_Value(vector), m_ConstantInt(lane)))))
        continue;
      auto* load = dyn_cast<LoadInst>(vector);
      if (load == nullptr || load->getParent() != block) continue;
      SmallVector<PHINode*, 16>& phis = lanes[load];
      phis.resize(cast<FixedVectorType>(load->getType())->getNumElements());
      if (lane < phis.size()) phis[lane] = &phi;
      break;
    }
  }
  return lanes;
}

void joinWhole(LoadInst& load, ArrayRef<PHINode*> phis) {
  BasicBlock& join = *phis.front()->getParent();
  PHINode* whole = PHINode::Create(load.getType(), 2, "", join.begin());
  for (BasicBlock* block : phis.front()->blocks()) {
    Value* vector = &load;
    IRBuilder<> builder(block->getTerminator());
    if (block != load.getParent()) {
      vector = PoisonValue::get(load.getType());
      for (auto [lane, phi] : enumerate(phis))
        vector = builder.CreateInsertElement(vector, phi->getIncomingValueForBlock(block), lane);
    }
    whole->addIncoming(vector, block);
  }
  IRBuilder<> builder(&join, join.getFirstInsertionPt());
  for (auto [lane, phi] : enumerate(phis)) {
    auto* part = cast<Instruction>(phi->getIncomingValueForBlock(load.getParent()));
    replace(*phi, builder.CreateExtractElement(whole, lane));
    part->eraseFromParent();
  }
}

}  // namespace

void unpackAfterJoin(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (BasicBlock& join : function) {
    if (!join.hasNPredecessors(2) || join.getUniquePredecessor() != nullptr) continue;
    for (auto& [load, phis] : lanesJoinedIn(join)) {
      if (is_contained(phis, nullptr)) continue;
      changes.record(*load, "is unpacked behind its guard");
      joinWhole(*load, phis);
    }
  }
}

}  // namespace reedcc
