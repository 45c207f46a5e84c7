// A local array lives in registers only if every index is a constant. A root or quotient of
// constants costs nothing, and nor does a fixed element of a __constant__ table. Unrolling for any
// of these is worth far more code than LLVM's thresholds allow.
//
//   br …, !llvm.loop !{}  ->  br …, !llvm.loop !{"llvm.loop.unroll.full"}
//
// A `#pragma unroll` that LLVM would overlook is renewed too. This only asks. LLVM's unroller does
// the work, and judges whether it is legal.
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/Utilities.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr uint64_t kLargestArrayBytes = 400;
constexpr uint64_t kLargestUnrolledSize = 6000;
constexpr uint64_t kLargestSizeForWork = 3000;
// LLVM's own limit for a loop whose length is only bounded.
constexpr unsigned kMostUncertainTrips = 8;
constexpr unsigned kMostTripsBeforeBreak = 64;
constexpr uint64_t kAssumedInnerTrips = 8;
constexpr unsigned kMostSearchedValues = 64;

bool isSmallLocalArray(const Value* object) {
  const auto* array = dyn_cast<AllocaInst>(object);
  if (array == nullptr) return false;
  const std::optional<TypeSize> size = array->getAllocationSize(array->getDataLayout());
  return size && *size <= kLargestArrayBytes;
}

// Finds out whether unrolling a loop, with the loops around and inside it, makes a value a
// constant that differs from one iteration to the next.
struct ConstantSearch {
  const Loop& loop;
  ScalarEvolution& evolution;
  const DominatorTree& dominators;
  SmallPtrSet<Value*, 32> seen;
  bool usesCounter = false;

  bool becomesConstant(Value* value) {
    if (isa<Constant, AllocaInst>(value)) return true;
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || seen.size() == kMostSearchedValues) return false;
    if (!seen.insert(value).second) return true;
    if (auto* phi = dyn_cast<PHINode>(instruction)) {
      // An inner counter's range often depends on the outer one.
      usesCounter |= loop.contains(phi);
      if (isCounter(*phi)) return true;
      if (!loop.contains(phi) || (phi->getParent() != loop.getHeader() && !pathBecomesKnown(*phi)))
        return false;
    } else if (auto* load = dyn_cast<LoadInst>(instruction)) {
      // A load qualifies only from a constant table, since its address must qualify too.
      const auto* table = dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand()));
      if (table == nullptr || !table->isConstant() || !table->hasDefinitiveInitializer())
        return false;
    } else if (isa<CallBase>(instruction)) {
      return false;
    }
    return all_of(instruction->operands(), [&](Value* part) { return becomesConstant(part); });
  }

  bool isCounter(PHINode& phi) const {
    return evolution.isSCEVable(phi.getType()) &&
           !SCEVExprContains(evolution.getSCEV(&phi), [](const SCEV* part) {
             return isa<SCEVUnknown>(part) &&
                    !isa<AllocaInst, Constant>(cast<SCEVUnknown>(part)->getValue());
           });
  }

  // Whether the branches that choose among the values of `phi` are all settled.
  bool pathBecomesKnown(PHINode& phi) {
    const DomTreeNode* first = dominators[phi.getParent()]->getIDom();
    for (BasicBlock* from : phi.blocks()) {
      if (!dominators.isReachableFromEntry(from)) continue;
      for (const auto* node = dominators[from]; node != first->getIDom(); node = node->getIDom()) {
        Instruction* branch = node->getBlock()->getTerminator();
        if (branch->getNumSuccessors() > 1 && !becomesConstant(branch->getOperand(0))) return false;
      }
    }
    return true;
  }
};

// The address of an access to a small local array, and else null.
Value* localArrayAddress(Instruction& instruction) {
  Value* address = getLoadStorePointerOperand(&instruction);
  return address != nullptr && isSmallLocalArray(getUnderlyingObject(address)) ? address : nullptr;
}

// The address of a load from __constant__ memory, and else null.
Value* constantTableAddress(Instruction& instruction) {
  auto* load = dyn_cast<LoadInst>(&instruction);
  Value* address = load != nullptr ? load->getPointerOperand() : nullptr;
  return address != nullptr && spaceOf(address) == Space::Constant ? address : nullptr;
}

// The divisor of a quotient or the argument of a root, and else null.
Value* costlyOperand(Instruction& instruction) {
  if (instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv)
    return instruction.getOperand(1);
  return isMath(instruction) && sizeOf(instruction) > 1 ? instruction.getOperand(0) : nullptr;
}

bool unrollingSettles(Value* (*operandOf)(Instruction&), const Loop& loop,
                      ScalarEvolution& evolution, const DominatorTree& dominators) {
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      Value* operand = operandOf(instruction);
      if (operand == nullptr) continue;
      ConstantSearch search{loop, evolution, dominators};
      if (search.becomesConstant(operand) && search.usesCounter) return true;
    }
  }
  return false;
}

// Inner loops whose bounds follow the outer counter will be unrolled next. Any other has had its
// turn and stays a loop, which makes the attempt pointless.
std::optional<uint64_t> iterationSize(const Loop& loop, ScalarEvolution& evolution) {
  uint64_t size = sizeOf(loop.getBlocks());
  for (const Loop* inner : loop) {
    const SCEV* backedgeCount = evolution.getBackedgeTakenCount(inner);
    const std::optional<uint64_t> innerSize = iterationSize(*inner, evolution);
    if (!innerSize || isa<SCEVCouldNotCompute, SCEVConstant>(backedgeCount) ||
        SCEVExprContains(backedgeCount, [](const SCEV* part) { return isa<SCEVUnknown>(part); }))
      return std::nullopt;
    size += *innerSize * kAssumedInnerTrips;
  }
  return size;
}

// Such a loop had a fixed length until LLVM merged its test with that of a `break` or `return`.
// LLVM then ignores a pragma on it.
bool countsToConstant(const Loop& loop, ScalarEvolution& evolution) {
  const BasicBlock* latch = loop.getLoopLatch();
  return latch != nullptr && any_of(*latch, [&](const Instruction& test) {
           if (!isa<ICmpInst>(test) || !isa<ConstantInt>(test.getOperand(1))) return false;
           const auto* counter = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(test.getOperand(0)));
           return counter != nullptr && counter->getLoop() == &loop &&
                  all_of(counter->operands(), IsaPred<SCEVConstant>);
         });
}

}  // namespace

void requestFullUnroll(Loop& loop, LoopStandardAnalysisResults& analyses, Changes& changes) {
  ScalarEvolution& evolution = analyses.SE;
  const DominatorTree& dominators = analyses.DT;
  const unsigned trips = evolution.getSmallConstantMaxTripCount(&loop);
  // A loop that may end early keeps its tests in every copy.
  const bool isExact = evolution.getSmallConstantTripCount(&loop) != 0;
  if (trips == 0 || (!isExact && trips > kMostUncertainTrips &&
                     (trips > kMostTripsBeforeBreak || !countsToConstant(loop, evolution))))
    return;
  const bool isOverlooked = !isExact && trips > kMostUncertainTrips && hasBarePragma(loop);
  if (hasUnrollTransformation(&loop) != TM_Unspecified && !isOverlooked) return;
  const auto fits = [&] {
    const std::optional<uint64_t> size = iterationSize(loop, evolution);
    return size && *size * trips <= kLargestUnrolledSize;
  };
  const bool savesWork = isExact &&
                         uint64_t{sizeOf(loop.getBlocks())} * trips <= kLargestSizeForWork &&
                         (unrollingSettles(costlyOperand, loop, evolution, dominators) ||
                          unrollingSettles(constantTableAddress, loop, evolution, dominators));
  if (!savesWork &&
      !((isOverlooked || unrollingSettles(localArrayAddress, loop, evolution, dominators)) &&
        fits()))
    return;
  changes.record(*loop.getHeader()->getTerminator(), "to be unrolled " + Twine(trips) + " times");
  LLVMContext& context = loop.getHeader()->getContext();
  SmallVector<Metadata*, 2> request{
      MDString::get(context, isExact ? "llvm.loop.unroll.full" : "llvm.loop.unroll.count")};
  if (!isExact)
    request.push_back(ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), trips)));
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {"llvm.loop.unroll."},
                                                {MDNode::get(context, request)}));
}

}  // namespace reedcc
