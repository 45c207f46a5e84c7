#include "passes/loops/AffineAccesses.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "passes/tuning/Hide.h"
#include "passes/tuning/Queries.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace reedcc {
namespace {

constexpr int kMostVariableSteps = 3;

bool canComputeBefore(const Value* value, const Loop& loop, unsigned depth = 0) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction)) return true;
  if (isa<PHINode>(instruction)) return instruction->getParent() == loop.getHeader();
  return depth < 10 && isa<GetElementPtrInst, CastInst, BinaryOperator>(instruction) &&
         !instruction->isIntDivRem() &&
         all_of(
             instruction->operands(),
             [&](const Value* operand) { return canComputeBefore(operand, loop, depth + 1); });
}

const SCEV* lowStep(const SCEV* value, const Loop& loop, ScalarEvolution& evolution) {
  Type* low = Type::getInt32Ty(evolution.getContext());
  if (evolution.getTypeSizeInBits(value->getType()) < 32) return nullptr;
  if (evolution.isLoopInvariant(value, &loop)) return evolution.getZero(low);
  if (const auto* cast = dyn_cast<SCEVCastExpr>(value))
    return lowStep(cast->getOperand(), loop, evolution);
  if (const auto* sequence = dyn_cast<SCEVAddRecExpr>(value))
    return sequence->isAffine() ? evolution.getTruncateOrNoop(sequence->getOperand(1), low)
                                : nullptr;
  if (!isa<SCEVAddExpr, SCEVMulExpr>(value)) return nullptr;

  const bool isProduct = isa<SCEVMulExpr>(value);
  const auto isFixed = [&](const SCEV* part) { return evolution.isLoopInvariant(part, &loop); };
  if (isProduct && count_if(value->operands(), std::not_fn(isFixed)) > 1) return nullptr;
  SmallVector<const SCEV*> parts;
  for (const SCEV* part : value->operands()) {
    parts.push_back(isProduct && isFixed(part) ? evolution.getTruncateOrNoop(part, low)
                                               : lowStep(part, loop, evolution));
    if (parts.back() == nullptr) return nullptr;
  }
  return isProduct ? evolution.getMulExpr(parts) : evolution.getAddExpr(parts);
}

const SCEV* startOf(const SCEV* value, const Loop& loop, ScalarEvolution& evolution) {
  LoopToScevMapT iterations{{&loop, evolution.getZero(Type::getInt32Ty(evolution.getContext()))}};
  return SCEVLoopAddRecRewriter::rewrite(value, iterations, evolution);
}

// The source's own arithmetic is cheaper than its 64-bit normal form.
Value* repeatArithmetic(Value* value, const Loop& loop) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop.contains(instruction)) return value;
  if (auto* phi = dyn_cast<PHINode>(instruction))
    return phi->getIncomingValueForBlock(loop.getLoopPreheader());
  Instruction* copy = instruction->clone();
  for (Use& operand : copy->operands()) operand = repeatArithmetic(operand, loop);
  copy->dropPoisonGeneratingAnnotations();
  copy->insertBefore(loop.getLoopPreheader()->getTerminator()->getIterator());
  return copy;
}

PHINode* addPointer(Value* start, Value* step, Loop& loop) {
  IRBuilder<> builder(loop.getHeader(), loop.getHeader()->begin());
  PHINode* pointer = builder.CreatePHI(start->getType(), 2);
  pointer->addIncoming(start, loop.getLoopPreheader());
  builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
  pointer->addIncoming(builder.CreatePtrAdd(pointer, step), loop.getLoopLatch());
  return pointer;
}

// An index of 32 bits that counts by `step` and is then extended.
struct NarrowIndex {
  CastInst* extension;
  const SCEV* step;
};

struct Recurrence {
  Instruction* access;
  Value* address;
  const SCEV* step;
  SmallVector<NarrowIndex, 1> narrowIndices;
};

const SCEVAddRecExpr* sequenceOf(Value* value, const Loop& loop, ScalarEvolution& evolution) {
  const auto* sequence = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(value));
  return sequence != nullptr && sequence->getLoop() == &loop && sequence->isAffine() ? sequence
                                                                                     : nullptr;
}

// The step of the 64-bit `value` provided that none of `indices` wraps round, and else null.
const SCEV* stepOf(Value* value, const Loop& loop, ScalarEvolution& evolution,
                   SmallVectorImpl<NarrowIndex>& indices) {
  Type* wide = Type::getInt64Ty(value->getContext());
  const auto scaled = [&](Value* part, uint64_t scale) -> const SCEV* {
    const SCEV* step = stepOf(part, loop, evolution, indices);
    return step != nullptr ? evolution.getMulExpr(step, evolution.getConstant(wide, scale))
                           : nullptr;
  };
  if (evolution.getEffectiveSCEVType(value->getType()) != wide) return nullptr;
  if (loop.isLoopInvariant(value)) return evolution.getZero(wide);
  if (const SCEVAddRecExpr* sequence = sequenceOf(value, loop, evolution))
    return sequence->getOperand(1);
  Value* part = nullptr;
  uint64_t factor = 0;
  if (match(value, m_ZExtOrSExt(m_Value(part))) && part->getType()->isIntegerTy(32)) {
    const SCEVAddRecExpr* sequence = sequenceOf(part, loop, evolution);
    if (sequence == nullptr) return nullptr;
    indices.push_back({cast<CastInst>(value), sequence->getOperand(1)});
    return evolution.getSignExtendExpr(indices.back().step, wide);
  }
  if (match(value, m_Mul(m_Value(part), m_ConstantInt(factor)))) return scaled(part, factor);
  auto* element = dyn_cast<GetElementPtrInst>(value);
  if (element == nullptr || element->getNumIndices() != 1) return nullptr;
  const uint64_t size = element->getDataLayout().getTypeAllocSize(element->getSourceElementType());
  const SCEV* base = scaled(element->getPointerOperand(), 1);
  const SCEV* index = scaled(element->getOperand(1), size);
  return base != nullptr && index != nullptr ? evolution.getAddExpr(base, index) : nullptr;
}

// Scalar evolution reads `sext(a - b)` as `sext(a) - sext(b)` if the difference promises not to
// overflow. Under a guard it may overflow in the first iteration, and the series then starts 2^32
// away from the index that is tested for wrapping.
bool isReadAsWritten(CastInst& extension, ScalarEvolution& evolution) {
  const SCEV* narrow = evolution.getSCEV(extension.getOperand(0));
  return evolution.getSCEV(&extension) ==
         (isa<SExtInst>(extension) ? evolution.getSignExtendExpr(narrow, extension.getType())
                                   : evolution.getZeroExtendExpr(narrow, extension.getType()));
}

std::optional<Recurrence> recurrenceAt(Instruction& access, const Loop& loop,
                                       const StartExpander& starts) {
  ScalarEvolution& evolution = starts.evolution;
  Value* address = getLoadStorePointerOperand(&access);
  if (address == nullptr) return std::nullopt;
  // The back end finds the space of these only through plain address arithmetic.
  const Space space = spaceOf(address);
  if (space == Space::Local || space == Space::Parameter || loop.isLoopInvariant(address) ||
      lowStepOf(address, loop, evolution) == nullptr)
    return std::nullopt;
  if (const SCEVAddRecExpr* sequence = sequenceOf(address, loop, evolution))
    return Recurrence{&access, address, sequence->getOperand(1)};
  // Addresses in the other spaces have 32 bits in the end, so wrapping costs nothing there.
  if (space != Space::Global && space != Space::Unknown) return std::nullopt;
  Recurrence recurrence{&access, address};
  recurrence.step = stepOf(address, loop, evolution, recurrence.narrowIndices);
  if (recurrence.step == nullptr) return std::nullopt;
  if (!runsInEveryIteration(access, loop, starts.dominators))
    for (const NarrowIndex& index : recurrence.narrowIndices)
      if (!isReadAsWritten(*index.extension, evolution)) return std::nullopt;
  return recurrence;
}

// The index moves one way, so it wraps nowhere if its last value, in 64 bits, fits into 32.
Value* endsInRange(bool isSigned, Value* start, Value* step, Value* backedgeCount,
                   IRBuilder<>& builder) {
  Type* wide = builder.getInt64Ty();
  Value* count = builder.CreateZExtOrTrunc(backedgeCount, builder.getInt32Ty());
  Value* last = builder.CreateAdd(
      builder.CreateIntCast(start, wide, isSigned),
      builder.CreateMul(builder.CreateSExt(step, wide), builder.CreateSExt(count, wide)));
  Value* narrowed = builder.CreateTrunc(last, start->getType());
  return builder.CreateAnd(
      builder.CreateICmpULE(backedgeCount, ConstantInt::get(backedgeCount->getType(), INT32_MAX)),
      builder.CreateICmpEQ(builder.CreateIntCast(narrowed, wide, isSigned), last));
}

// For a constant step a cheaper test does: the index must start at least 2^30 from the end that it
// moves to, and move less than that.
Value* cannotWrap(bool isSigned, Value* start, Value* anyStep, Value* backedgeCount,
                  IRBuilder<>& builder) {
  constexpr uint32_t kRoom = 1U << 30;
  const auto* constant = dyn_cast<ConstantInt>(anyStep);
  if (constant == nullptr) return endsInRange(isSigned, start, anyStep, backedgeCount, builder);
  const int64_t step = constant->getSExtValue();
  Value* isShort = builder.CreateICmpULT(
      backedgeCount, ConstantInt::get(backedgeCount->getType(), kRoom / std::abs(step)));
  Value* hasRoom = nullptr;
  if (step > 0) {
    hasRoom = isSigned ? builder.CreateICmpSLT(start, builder.getInt32(kRoom))
                       : builder.CreateICmpULT(start, builder.getInt32(3 * kRoom));
  } else {
    // An unsigned index that counts down usually ends near zero.
    Value* travel = builder.CreateMul(builder.CreateTrunc(backedgeCount, start->getType()),
                                      builder.getInt32(-step));
    hasRoom = isSigned ? builder.CreateICmpSGT(start, builder.getInt32(-kRoom))
                       : builder.CreateICmpUGE(start, travel);
  }
  return builder.CreateAnd(isShort, hasRoom);
}

}  // namespace

const SCEV* lowStepOf(Value* address, const Loop& loop, ScalarEvolution& evolution) {
  if (!canComputeBefore(address, loop)) return nullptr;
  const SCEV* series = evolution.getSCEV(address);
  const SCEV* step = lowStep(series, loop, evolution);
  const auto isDivision = [](const SCEV* part) { return isa<SCEVUDivExpr>(part); };
  // A division by a variable might trap if it were computed in front of the loop.
  const auto mayTrap = [](const SCEV* part) {
    const auto* division = dyn_cast<SCEVUDivExpr>(part);
    return division != nullptr && !isa<SCEVConstant>(division->getRHS());
  };
  if (step == nullptr || SCEVExprContains(step, isDivision)) return nullptr;
  return SCEVExprContains(series, mayTrap) ? nullptr : step;
}

Value* valueInFirstIteration(Value* value, const Instruction& access, const Loop& loop,
                             const StartExpander& starts) {
  if (runsInEveryIteration(access, loop, starts.dominators)) return repeatArithmetic(value, loop);
  Instruction* beforeLoop = loop.getLoopPreheader()->getTerminator();
  const SCEV* start = startOf(starts.evolution.getSCEV(value), loop, starts.evolution);
  return starts.expander.expandCodeFor(start, value->getType(), beforeLoop);
}

// LLVM would push a freeze up to the kernel's pointers, and then lose their address space.
Value* fitForBranching(Value* word, const Instruction& access, const Loop& loop,
                       const StartExpander& starts) {
  if (isa<ConstantInt>(word) || runsInEveryIteration(access, loop, starts.dominators)) return word;
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  return hideLowWord(builder, word);
}

PointerInductions::PointerInductions(Loop& loop, Value* backedgeCount,
                                     const StartExpander& starts) {
  ScalarEvolution& evolution = starts.evolution;
  struct Access {
    Instruction* instruction;
    size_t recurrence;
    APInt offset;
  };
  SmallVector<Recurrence> recurrences;
  SmallVector<Access> accesses;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      const auto recurrence = recurrenceAt(instruction, loop, starts);
      if (!recurrence) continue;
      Value* address = recurrence->address;
      const auto distanceFrom = [&](const Recurrence& other) -> std::optional<APInt> {
        if (other.address->getType() != address->getType()) return std::nullopt;
        return evolution.computeConstantDifference(evolution.getSCEV(address),
                                                   evolution.getSCEV(other.address));
      };
      const size_t shared = find_if(recurrences, distanceFrom) - recurrences.begin();
      if (shared == recurrences.size()) recurrences.push_back(*recurrence);
      accesses.push_back({&instruction, shared, *distanceFrom(recurrences[shared])});
    }
  }

  // Each pointer takes two registers, and saves little unless its step is a constant.
  const auto hasVariableStep = [](const Recurrence& recurrence) {
    return !isa<SCEVConstant>(recurrence.step);
  };
  const bool hasManyVariableSteps = count_if(recurrences, hasVariableStep) > kMostVariableSteps;
  IRBuilder<> beforeLoop(loop.getLoopPreheader()->getTerminator());
  areValid_ = beforeLoop.getTrue();
  for (const auto& [position, recurrence] : enumerate(recurrences)) {
    if (hasManyVariableSteps && hasVariableStep(recurrence)) continue;
    const auto first = [&, access = recurrence.access](Value* value) {
      return valueInFirstIteration(value, *access, loop, starts);
    };
    for (const NarrowIndex& index : recurrence.narrowIndices) {
      Value* start =
          fitForBranching(first(index.extension->getOperand(0)), *recurrence.access, loop, starts);
      Value* step = fitForBranching(
          starts.expander.expandCodeFor(index.step, nullptr, beforeLoop.GetInsertPoint()),
          *recurrence.access, loop, starts);
      const bool isSigned = isa<SExtInst>(index.extension);
      areValid_ = beforeLoop.CreateAnd(cannotWrap(isSigned, start, step, backedgeCount, beforeLoop),
                                       areValid_);
    }
    Value* step =
        starts.expander.expandCodeFor(recurrence.step, nullptr, beforeLoop.GetInsertPoint());
    Value* pointer = addPointer(first(recurrence.address), step, loop);
    for (const Access& access : accesses) {
      if (access.recurrence != position) continue;
      IRBuilder<> builder(access.instruction);
      ownAddresses_.emplace_back(access.instruction, addressOf(*access.instruction));
      setAddress(*access.instruction, builder.CreatePtrAdd(pointer, builder.getInt(access.offset)));
    }
  }
}

void PointerInductions::undo() const {
  for (const auto& [access, address] : ownAddresses_) setAddress(*access, address);
}

}  // namespace reedcc
