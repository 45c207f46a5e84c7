// Once a loop is unrolled fully, loads that followed only its counter are fixed in the loop around
// it. LLVM then hoists them all, and each holds registers throughout: a 7 x 7 matrix product takes
// 250 for nvcc's 56, too many for a large block. So such a loop stays a loop.
//
//   for i: for j < 7: out[i][j] = f(a[0][j], …, a[27][j])    ->    for i: unroll(1) for j < 7: …
//
// So does a loop round many others of run-time length. Its own counter costs nothing beside
// theirs, and each copy of them would be unrolled again.
//
// A pragma is obeyed, and a loop over a local array is left to be unrolled.
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/registers/RegisterPressure.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr uint64_t kMostHoistedWords = 64, kWordsOfPartialUnrolling = 16;
// LLVM unrolls nothing that large by itself.
constexpr uint64_t kSizeBeyondUnrolling = 5000;
constexpr int kMostCopiedLoops = 3;

bool followsOnlyCounter(const SCEV* address, const Loop& loop, ScalarEvolution& evolution) {
  const auto variesOutside = [&](const SCEV* part) {
    const auto* counter = dyn_cast<SCEVAddRecExpr>(part);
    return (counter != nullptr ? counter->getLoop() != &loop : isa<SCEVUnknown>(part)) &&
           !evolution.isLoopInvariant(part, loop.getParentLoop());
  };
  return !evolution.isLoopInvariant(address, &loop) && !SCEVExprContains(address, variesOutside);
}

bool isUnchangedIn(const Loop& loop, const LoadInst& load, AAResults& aliases) {
  const MemoryLocation array = MemoryLocation::getBeforeOrAfter(load.getPointerOperand());
  return none_of(loop.blocks(), [&](const BasicBlock* block) {
    return any_of(*block, [&](const Instruction& other) {
      return other.mayWriteToMemory() && isModSet(aliases.getModRefInfo(&other, array));
    });
  });
}

// An instruction can name such an element of __constant__ memory or of a parameter as its operand.
bool becomesOperand(const SCEV* address, Space space, ScalarEvolution& evolution) {
  return (space == Space::Constant || space == Space::Parameter) &&
         !SCEVExprContains(evolution.removePointerBase(address), IsaPred<SCEVUnknown>);
}

bool touchesLocalArray(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) {
    return any_of(*block, [](const Instruction& instruction) {
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      return pointer != nullptr && spaceOf(pointer) == Space::Local;
    });
  });
}

// Those of a run-time length that no copy of `loop` would know better.
ptrdiff_t countLoopsThatRemain(const Loop& loop, ScalarEvolution& evolution) {
  return count_if(loop.getLoopsInPreorder(), [&](const Loop* inner) {
    const SCEV* backedgeCount = evolution.getBackedgeTakenCount(inner);
    return !isa<SCEVCouldNotCompute>(backedgeCount) &&
           evolution.isLoopInvariant(backedgeCount, &loop) &&
           SCEVExprContains(backedgeCount, IsaPred<SCEVUnknown>);
  });
}

// For each iteration.
uint64_t wordsToBeHoisted(const Loop& loop, LoopStandardAnalysisResults& analyses) {
  SmallPtrSet<const SCEV*, 32> addresses;
  uint64_t words = 0;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      auto* load = dyn_cast<LoadInst>(&instruction);
      if (load == nullptr || !load->isSimple()) continue;
      Value* pointer = load->getPointerOperand();
      const SCEV* address = analyses.SE.getSCEV(pointer);
      if (followsOnlyCounter(address, loop, analyses.SE) &&
          !becomesOperand(address, spaceOf(pointer), analyses.SE) &&
          addresses.insert(address).second &&
          isUnchangedIn(*loop.getParentLoop(), *load, analyses.AA))
        words += registersOf(*load);
    }
  }
  return words;
}

}  // namespace

void limitFullUnroll(Loop& loop, LoopStandardAnalysisResults& analyses, Changes& changes) {
  if (!isKernel(*loop.getHeader()->getParent()) || hasUnrollTransformation(&loop) != TM_Unspecified)
    return;
  const uint64_t trips = analyses.SE.getSmallConstantTripCount(&loop);
  if (trips == 0 || trips * sizeOf(loop.getBlocks()) > kSizeBeyondUnrolling ||
      touchesLocalArray(loop))
    return;
  if (trips > 1 && countLoopsThatRemain(loop, analyses.SE) > kMostCopiedLoops) {
    changes.record(*loop.getHeader()->getTerminator(), "stays a loop, since it holds many");
    addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", 1);
    return;
  }
  if (loop.isOutermost()) return;
  const uint64_t words = wordsToBeHoisted(loop, analyses);
  if (trips * words <= kMostHoistedWords) return;
  changes.record(*loop.getHeader()->getTerminator(), "stays a loop, to save registers");
  addStringMetadataToLoop(&loop, "llvm.loop.unroll.count",
                          std::max<unsigned>(bit_floor(kWordsOfPartialUnrolling / words), 1));
}

}  // namespace reedcc
