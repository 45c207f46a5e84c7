#include "passes/loops/EarlyLoads.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>

#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr size_t kMostOverlapTests = 6;
constexpr unsigned kMostBytes = 32;
// Threads that each update a row of their own run faster in the small groups of a tested loop.
constexpr uint64_t kShortestFixedStep = 64;
// No group of such steps wraps round the low half of an address.
constexpr unsigned kLongestFixedStep = 1 << 24;

bool isUnordered(const Instruction& instruction) {
  if (instruction.isVolatile()) return false;
  // An update whose result is dropped takes no lock.
  if (const auto* atomic = dyn_cast<AtomicRMWInst>(&instruction))
    return atomic->use_empty() &&
           (atomic->getOrdering() == AtomicOrdering::Monotonic || atomic->hasMetadata(relaxedMark));
  return isa<StoreInst>(instruction) && !instruction.isAtomic();
}

// The loop's writes, unless something in it orders memory or may end the thread.
std::optional<SmallVector<Instruction*>> plainWrites(const Loop& loop) {
  SmallVector<Instruction*> writes;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      if (isAssumeLikeIntrinsic(&instruction) || !instruction.mayHaveSideEffects()) continue;
      if (!isUnordered(instruction)) return std::nullopt;
      writes.push_back(&instruction);
    }
  }
  return writes;
}

class Finder {
 public:
  Finder(const Loop& loop, ScalarEvolution& evolution, const DominatorTree& dominators)
      : loop_(loop), evolution_(evolution), dominators_(dominators) {}

  void consider(LoadInst& load, ArrayRef<Instruction*> writes) {
    const unsigned bytes = std::max<unsigned>(bytesOf(load), 4);
    const Space space = spaceOf(load.getPointerOperand());
    if (!load.isSimple() || !alwaysRuns(load) || found.bytes + bytes > kMostBytes ||
        space == Space::Constant || space == Space::Parameter ||
        !isKnownEarly(load.getPointerOperand()))
      return;
    auto mayOverlap = found.mayOverlap;
    for (Instruction* write : writes) {
      if (inDifferentObjects(load.getPointerOperand(), addressOf(*write))) continue;
      if (space == Space::Shared || !isAffine(load) || !isAffine(*write) || isCarried(load, *write))
        return;
      if (!stepsPast(load, *write)) mayOverlap.emplace_back(&load, write);
    }
    found.loads.insert(&load);
    found.mayOverlap = mayOverlap;
    found.bytes += bytes;
  }

  EarlyLoads found;

 private:
  bool alwaysRuns(const Instruction& instruction) const {
    return runsInEveryIteration(instruction, loop_, dominators_);
  }

  bool isAffine(Instruction& access) const {
    return isa<LoadInst, StoreInst>(access) &&
           lowStepOf(addressOf(access), loop_, evolution_) != nullptr;
  }

  // Within one array, only the update a[i] = f(a[i]) is likely to pass a test for overlap.
  bool isCarried(LoadInst& load, Instruction& write) const {
    const SCEV* read = evolution_.getSCEV(load.getPointerOperand());
    const SCEV* written = evolution_.getSCEV(addressOf(write));
    if (evolution_.getPointerBase(read) != evolution_.getPointerBase(written)) return false;
    return read != written || loop_.isLoopInvariant(load.getPointerOperand()) ||
           !dominators_.dominates(&load, &write);
  }

  // Whether both have one address, which each iteration of a group moves clear of the others'.
  bool stepsPast(LoadInst& load, Instruction& write) const {
    Value* address = load.getPointerOperand();
    const auto* step = dyn_cast<SCEVConstant>(lowStepOf(address, loop_, evolution_));
    if (step == nullptr || evolution_.getSCEV(address) != evolution_.getSCEV(addressOf(write)))
      return false;
    const APInt length = step->getAPInt().abs();
    return length.uge(std::max({bytesOf(load), bytesOf(write), kShortestFixedStep})) &&
           length.ult(kLongestFixedStep);
  }

  // Whether `value` follows from counters and early loads alone.
  bool isKnownEarly(Value* value, unsigned depth = 0) const {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || !loop_.contains(instruction) || found.loads.contains(instruction))
      return true;
    if (auto* phi = dyn_cast<PHINode>(instruction)) {
      if (phi->getParent() != loop_.getHeader()) return false;
      auto* next = dyn_cast<Instruction>(phi->getIncomingValueForBlock(loop_.getLoopLatch()));
      return next != nullptr && alwaysRuns(*next) &&
             (isa<GetElementPtrInst>(next) || next->getOpcode() == Instruction::Add) &&
             all_of(next->operands(), [&](Value* operand) {
               return operand == phi || loop_.isLoopInvariant(operand);
             });
    }
    return depth < 10 && !instruction->mayReadOrWriteMemory() &&
           !instruction->mayHaveSideEffects() &&
           all_of(
               instruction->operands(),
               [&](Value* operand) { return isKnownEarly(operand, depth + 1); });
  }

  const Loop& loop_;
  ScalarEvolution& evolution_;
  const DominatorTree& dominators_;
};

}  // namespace

EarlyLoads findEarlyLoads(const Loop& loop, ScalarEvolution& evolution,
                          const DominatorTree& dominators) {
  const auto writes = plainWrites(loop);
  if (!writes) return {};
  Finder finder(loop, evolution, dominators);
  finder.found.passStores = !writes->empty();
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : *block)
      if (auto* load = dyn_cast<LoadInst>(&instruction)) finder.consider(*load, *writes);
  // The loads left behind would wait for the stores anyway.
  return finder.found.mayOverlap.size() <= kMostOverlapTests ? finder.found : EarlyLoads();
}

OverlapTest::OverlapTest(const EarlyLoads& early, unsigned factor, const Loop& loop,
                         const StartExpander& starts) {
  ScalarEvolution& evolution = starts.evolution;
  Instruction* beforeLoop = loop.getLoopPreheader()->getTerminator();
  IRBuilder<> builder(beforeLoop);
  const auto stepOf = [&](Instruction* access) {
    return lowStepOf(addressOf(*access), loop, evolution);
  };
  const auto expandStep = [&](Instruction* access) {
    Value* step = starts.expander.expandCodeFor(stepOf(access), nullptr, beforeLoop);
    return fitForBranching(step, *access, loop, starts);
  };
  const auto startOf = [&](Instruction* access) {
    Value* start = valueInFirstIteration(addressOf(*access), *access, loop, starts);
    return fitForBranching(builder.CreatePtrToInt(start, builder.getInt32Ty()), *access, loop,
                           starts);
  };
  // Steps must be short enough that no sum below wraps round.
  Value* longestStep = builder.getInt32((1U << 29) / factor);
  holdsAtFirst_ = builder.getTrue();
  const auto need = [&](Value* condition) {
    holdsAtFirst_ = builder.CreateAnd(condition, holdsAtFirst_);
  };
  const auto lengthOf = [&](Value* step) {
    Value* length = builder.CreateBinaryIntrinsic(Intrinsic::abs, step, builder.getFalse());
    need(builder.CreateICmpULT(length, longestStep));
    return length;
  };

  for (const auto& [load, store] : early.mayOverlap) {
    const uint64_t bytes = std::max(bytesOf(*load), bytesOf(*store));
    Value* loadStep = expandStep(load);
    Value* length = lengthOf(loadStep);
    if (evolution.getSCEV(addressOf(*load)) == evolution.getSCEV(addressOf(*store))) {
      need(builder.CreateICmpUGE(length, builder.getInt32(bytes)));
      continue;
    }
    Value* storeStep = stepOf(load) == stepOf(store) ? nullptr : expandStep(store);
    if (storeStep != nullptr) length = builder.CreateAdd(length, lengthOf(storeStep));
    Value* reach = builder.CreateAdd(builder.CreateMul(length, builder.getInt32(factor - 1)),
                                     builder.getInt32(bytes - 1));
    Value* gap = builder.CreateAdd(builder.CreateSub(startOf(load), startOf(store)), reach);
    Value* window = builder.CreateShl(reach, 1);
    need(builder.CreateICmpUGT(gap, window));
    if (storeStep == nullptr) continue;
    Value* drift = builder.CreateSub(loadStep, storeStep);
    gaps_.push_back({gap, builder.CreateMul(drift, builder.getInt32(factor)), window});
  }
}

Value* OverlapTest::holdsAgain(BasicBlock& preheader, BasicBlock& header,
                               IRBuilder<>& atLatch) const {
  Value* holds = atLatch.getTrue();
  for (const Gap& gap : gaps_) {
    PHINode* now = PHINode::Create(gap.start->getType(), 2, "", header.begin());
    Value* next = atLatch.CreateAdd(now, gap.drift);
    now->addIncoming(gap.start, &preheader);
    now->addIncoming(next, atLatch.GetInsertBlock());
    holds = atLatch.CreateAnd(atLatch.CreateICmpUGT(next, gap.window), holds);
  }
  return holds;
}

}  // namespace reedcc
