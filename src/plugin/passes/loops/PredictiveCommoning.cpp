// An integrator ends an iteration by evaluating the force at the new position, and starts the next
// by evaluating it again. This hands the value from one iteration to the next.
//
//   loop: %x = phi [%x0], [%next]          %f0 = f(%x0)
//         %f = f(%x)                 ->    loop: %f = phi [%f0], [%g]
//         %g = f(%next)                          %g = f(%next)
//
// f is pure, and %g has the same operations and flags as %f, on what will be its operands. %g
// dominates the latch, so it is there whenever another iteration follows. %f is in the header,
// which the preheader always reaches, so %f0 computes nothing that the loop did not.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include "passes/loops/Cleanup.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// In machine instructions, for each value that must then stay in a register between iterations.
constexpr unsigned kLeastSaving = 6;
// Past this many users of a value, the search for a twin would take quadratic time.
constexpr unsigned kMostUsers = 64;

bool isPure(const Instruction& one) {
  return !isa<PHINode, FreezeInst>(one) && !one.mayReadFromMemory() &&
         (isMath(one) || isSafeToSpeculativelyExecute(&one));
}

bool isOneOf(const User* instruction, ArrayRef<unsigned> operations) {
  return is_contained(operations, cast<Instruction>(instruction)->getOpcode());
}

class Commoning {
 public:
  Commoning(Loop& loop, const DominatorTree& dominators) : loop_(loop), dominators_(dominators) {}

  bool run() {
    for (PHINode& phi : loop_.getHeader()->phis()) {
      first_[&phi] = phi.getIncomingValueForBlock(loop_.getLoopPreheader());
      next_[&phi] = phi.getIncomingValueForBlock(loop_.getLoopLatch());
    }
    for (Instruction& instruction : *loop_.getHeader()) {
      if (Instruction* twin = isPure(instruction) ? findTwin(instruction) : nullptr) {
        next_[&instruction] = twin;
        repeated_.insert(&instruction);
      }
    }
    keepFusedProducts();
    const SmallVector<Instruction*> carried(
        make_filter_range(repeated_, [&](Instruction* one) { return isUsedByOthers(*one); }));
    unsigned saving = 0;
    for (const Instruction* one : repeated_) saving += sizeOf(*one);
    if (carried.empty() || saving < kLeastSaving * carried.size()) return false;
    carry(carried);
    return true;
  }

 private:
  // The instruction of one iteration that computes what `original` will in the next.
  Instruction* findTwin(const Instruction& original) const {
    SmallVector<Value*> operands;
    Value* varying = nullptr;
    for (Value* operand : original.operands()) {
      if (!loop_.isLoopInvariant(operand)) {
        varying = operand = next_.lookup(operand);
        if (operand == nullptr) return nullptr;
      }
      operands.push_back(operand);
    }
    if (!isa_and_nonnull<Instruction>(varying) || varying->hasNUsesOrMore(kMostUsers))
      return nullptr;
    SmallVector<Value*> swapped = operands;
    if (original.isCommutative()) std::swap(swapped[0], swapped[1]);
    for (User* user : varying->users()) {
      auto* twin = cast<Instruction>(user);
      if (loop_.contains(twin) && twin->isSameOperationAs(&original) &&
          twin->hasSameSubclassOptionalData(&original) &&
          (equal(twin->operand_values(), operands) || equal(twin->operand_values(), swapped)) &&
          dominators_.dominates(twin->getParent(), loop_.getLoopLatch()))
        return twin;
    }
    return nullptr;
  }

  // A product that is parted from its sum would be rounded once more. It stays, and so does all
  // that follows from it.
  void keepFusedProducts() {
    SmallPtrSet<Value*, 8> kept;
    const auto isParted = [&](User* user) {
      return isOneOf(user, {Instruction::FAdd, Instruction::FSub, Instruction::FNeg}) &&
             (!repeated_.contains(cast<Instruction>(user)) || kept.contains(user));
    };
    const auto mustStay = [&](Instruction* one) {
      return (isOneOf(one, {Instruction::FMul, Instruction::FNeg}) &&
              any_of(one->users(), isParted)) ||
             any_of(one->operand_values(), [&](Value* operand) { return kept.contains(operand); });
    };
    for (bool grew = true; std::exchange(grew, false);)
      for (Instruction* one : repeated_)
        if (mustStay(one)) grew |= kept.insert(one).second;
    repeated_.remove_if([&](Instruction* one) { return kept.contains(one); });
  }

  bool isUsedByOthers(Instruction& one) const {
    return any_of(one.users(),
                  [&](User* user) { return !repeated_.contains(cast<Instruction>(user)); });
  }

  void carry(ArrayRef<Instruction*> carried) {
    IRBuilder<> builder(loop_.getLoopPreheader()->getTerminator());
    for (Instruction* original : repeated_) {
      Instruction* copy = builder.Insert(original->clone());
      for (Use& operand : copy->operands())
        if (Value* start = first_.lookup(operand)) operand.set(start);
      first_[original] = copy;
    }
    builder.SetInsertPoint(loop_.getHeader()->begin());
    SmallVector<PHINode*> phis;
    for (Instruction* original : carried) {
      phis.push_back(builder.CreatePHI(original->getType(), 2));
      phis.back()->addIncoming(first_[original], loop_.getLoopPreheader());
      phis.back()->addIncoming(next_[original], loop_.getLoopLatch());
    }
    for (auto [original, phi] : zip(carried, phis)) original->replaceAllUsesWith(phi);
  }

  Loop& loop_;
  const DominatorTree& dominators_;
  // What each value of the loop's header is in the first iteration, and will be in the next.
  DenseMap<Value*, Value*> first_, next_;
  SmallSetVector<Instruction*, 16> repeated_;
};

}  // namespace

void commonAcrossIterations(Function& function, FunctionAnalysisManager& analyses,
                            Changes& changes) {
  const LoopInfo& loops = simplifiedLoops(function, analyses);
  if (loops.empty()) return;
  const auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  for (Loop* loop : loops.getLoopsInPreorder())
    if (loop->getLoopPreheader() && loop->getLoopLatch() && Commoning(*loop, dominators).run())
      changes.record(*loop->getHeader()->getTerminator(), "reuses the last iteration's values");
  if (changes.any()) cleanUpAfterHoisting(function, analyses);
}

}  // namespace reedcc
