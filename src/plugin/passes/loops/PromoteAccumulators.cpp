// Without __restrict__, a sum that is kept in memory is stored in every iteration, and all other
// loads wait for that store. This gives such a loop a second version that keeps its fixed cells of
// memory in registers, taken when a test shows that nothing else in the loop touches them.
//
//   do c[i] += a[k] * b[k];         if (c + i lies outside all that a and b pass over)
//   while (++k < n);          ->      { s = c[i]; do s += a[k] * b[k]; while (++k < n); c[i] = s; }
//                                   else the original
//
// - The loop is counted, and nothing in it orders memory or ends the thread. So no other thread may
//   look at a cell meanwhile, and none is waited for.
// - A cell is read, or written, only if every iteration would have done so.
// - The test compares the low halves of addresses, which move by a fixed step even if an index
//   wraps round. Addresses whose low halves differ are different.
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

#include "passes/loops/AffineAccesses.h"
#include "passes/loops/Cleanup.h"
#include "passes/loops/LoopShape.h"
#include "passes/loops/LoopVersions.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr unsigned kLargestVersionedLoop = 400;
constexpr uint64_t kMostCellBytes = 128;
constexpr size_t kMostRanges = 12;
// In bytes. No sum of two such lengths wraps round.
constexpr int64_t kLongestRange = 1 << 29;

// The accesses to one address.
using Cell = SmallVector<Instruction*, 2>;

bool isWritten(const Cell& cell) { return any_of(cell, IsaPred<StoreInst>); }

// Accesses that stay a constant distance apart, by their offsets from the first.
struct Range {
  Instruction* first;
  const SCEV* step;
  std::map<int64_t, Cell> accesses;
  bool hasPromotedCell = false;

  int64_t begin() const { return accesses.begin()->first; }

  int64_t end() const {
    int64_t last = begin();
    for (const auto& [offset, cell] : accesses)
      for (const Instruction* access : cell)
        last = std::max(last, offset + int64_t(bytesOf(*access)));
    return last;
  }

  bool writes() const { return any_of(make_second_range(accesses), isWritten); }
};

struct Promotion {
  Loop* loop;
  SmallVector<Cell> cells;
  Value* areApart;
};

class PromotionPlanner {
 public:
  PromotionPlanner(Loop& loop, ScalarEvolution& evolution, const DominatorTree& dominators)
      : loop_(loop), evolution_(evolution), dominators_(dominators) {}

  // Leaves the test in the preheader.
  std::optional<Promotion> plan() {
    if (!collectRanges()) return std::nullopt;
    Promotion promotion{.loop = &loop_};
    uint64_t bytes = 0;
    for (Range& range : ranges_) {
      if (!holdsSeparateCells(range)) continue;
      for (const Cell& cell : make_second_range(range.accesses)) {
        if (!isUnconditional(cell)) continue;
        range.hasPromotedCell = true;
        promotion.cells.push_back(cell);
        bytes += std::max<uint64_t>(bytesOf(*cell.front()), 4);
      }
    }
    if (none_of(promotion.cells, isWritten) || bytes > kMostCellBytes) return std::nullopt;

    SmallVector<std::pair<const Range*, const Range*>> pairs;
    for (const auto& [position, one] : enumerate(ranges_)) {
      for (const Range& other : drop_begin(ranges_, position + 1)) {
        if (!(one.hasPromotedCell || other.hasPromotedCell) || !(one.writes() || other.writes()) ||
            inDifferentObjects(addressOf(*one.first), addressOf(*other.first)))
          continue;
        if (!canBeMeasured(one) || !canBeMeasured(other) || baseOf(one) == baseOf(other))
          return std::nullopt;
        pairs.emplace_back(&one, &other);
      }
    }
    promotion.areApart = emitTest(pairs);
    return promotion;
  }

 private:
  bool collectRanges() {
    for (BasicBlock* block : loop_.blocks()) {
      for (Instruction& instruction : *block) {
        if (isAssumeLikeIntrinsic(&instruction) ||
            (!instruction.mayReadFromMemory() && !instruction.mayHaveSideEffects()))
          continue;
        if (!isa<LoadInst, StoreInst>(instruction) || instruction.isVolatile() ||
            instruction.isAtomic())
          return false;
        addToRange(instruction);
        if (ranges_.size() > kMostRanges) return false;
      }
    }
    return true;
  }

  void addToRange(Instruction& access) {
    Value* address = addressOf(access);
    for (Range& range : ranges_) {
      Value* origin = addressOf(*range.first);
      if (origin->getType() != address->getType()) continue;
      const auto offset = evolution_.computeConstantDifference(evolution_.getSCEV(address),
                                                               evolution_.getSCEV(origin));
      if (offset && offset->abs().ult(kLongestRange / 4))
        return range.accesses[offset->getSExtValue()].push_back(&access);
    }
    ranges_.push_back({&access, lowStepOf(address, loop_, evolution_), {{0, {&access}}}});
  }

  bool holdsSeparateCells(const Range& range) const {
    int64_t end = range.begin();
    for (const auto& [offset, cell] : range.accesses) {
      Type* type = getLoadStoreType(cell.front());
      const auto fits = [&](Instruction* access) {
        return loop_.isLoopInvariant(addressOf(*access)) && getLoadStoreType(access) == type;
      };
      if (offset < end || !all_of(cell, fits)) return false;
      end = offset + int64_t(bytesOf(*cell.front()));
    }
    return true;
  }

  // The first access is the one whose address and alignment the promoted ones take.
  bool isUnconditional(const Cell& cell) const {
    const auto alwaysRuns = [&](const Instruction* access) {
      return runsInEveryIteration(*access, loop_, dominators_);
    };
    return alwaysRuns(cell.front()) &&
           (!isWritten(cell) || any_of(make_filter_range(cell, IsaPred<StoreInst>), alwaysRuns));
  }

  // Threads of a warp may be passing values through one array, as they can with nvcc.
  const SCEV* baseOf(const Range& range) const {
    return evolution_.getPointerBase(evolution_.getSCEV(addressOf(*range.first)));
  }

  static bool canBeMeasured(const Range& range) {
    const Value* address = addressOf(*range.first);
    return range.step != nullptr && address->getType()->getPointerAddressSpace() == 0 &&
           is_contained({Space::Global, Space::Unknown}, spaceOf(address));
  }

  Value* emitTest(ArrayRef<std::pair<const Range*, const Range*>> pairs) const {
    SCEVExpander expander(evolution_, "promote");
    const StartExpander starts{evolution_, dominators_, expander};
    Instruction* beforeLoop = loop_.getLoopPreheader()->getTerminator();
    IRBuilder<> builder(beforeLoop);
    Type* word = builder.getInt32Ty();
    Type* wide = builder.getInt64Ty();
    Value* count =
        expander.expandCodeFor(evolution_.getBackedgeTakenCount(&loop_), nullptr, beforeLoop);
    Value* holds = builder.CreateICmpULT(count, ConstantInt::get(count->getType(), INT32_MAX));
    count = builder.CreateZExtOrTrunc(count, word);

    struct Extent {
      Value* lowest;
      Value* length;
    };
    SmallDenseMap<const Range*, Extent> extents;
    const auto extentOf = [&](const Range* range) {
      if (extents.contains(range)) return extents[range];
      Instruction& access = *range->first;
      Value* start = valueInFirstIteration(addressOf(access), access, loop_, starts);
      start = fitForBranching(builder.CreatePtrToInt(start, word), access, loop_, starts);
      Value* step = fitForBranching(expander.expandCodeFor(range->step, nullptr, beforeLoop),
                                    access, loop_, starts);
      Value* travel =
          builder.CreateMul(builder.CreateSExt(step, wide), builder.CreateSExt(count, wide));
      Value* length = builder.CreateBinaryIntrinsic(Intrinsic::abs, travel, builder.getFalse());
      holds =
          builder.CreateAnd(holds, builder.CreateICmpULT(length, builder.getInt64(kLongestRange)));
      Value* backwards = builder.CreateBinaryIntrinsic(
          Intrinsic::smin, builder.CreateTrunc(travel, word), builder.getInt32(0));
      return extents[range] = {builder.CreateAdd(builder.CreateAdd(start, backwards),
                                                 ConstantInt::getSigned(word, range->begin())),
                               builder.CreateAdd(builder.CreateTrunc(length, word),
                                                 builder.getInt32(range->end() - range->begin()))};
    };
    for (const auto& [first, second] : pairs) {
      const Extent one = extentOf(first);
      const Extent other = extentOf(second);
      // From the start of one range to the last byte of the other.
      Value* gap = builder.CreateSub(builder.CreateAdd(other.lowest, other.length),
                                     builder.CreateAdd(one.lowest, builder.getInt32(1)));
      Value* window =
          builder.CreateSub(builder.CreateAdd(one.length, other.length), builder.getInt32(1));
      holds = builder.CreateAnd(holds, builder.CreateICmpUGE(gap, window));
    }
    return holds;
  }

  Loop& loop_;
  ScalarEvolution& evolution_;
  const DominatorTree& dominators_;
  SmallVector<Range> ranges_;
};

// The loop itself becomes the version with registers, by way of a local variable for each cell.
void promote(const Promotion& promotion, std::vector<AllocaInst*>& variables) {
  const Loop& loop = *promotion.loop;
  BasicBlock* preheader = loop.getLoopPreheader();
  BasicBlock* exit = loop.getExitBlock();
  ValueToValueMapTy copies;
  BasicBlock* original = addVersion(loop, copies);
  ReplaceInstWithInst(preheader->getTerminator(),
                      BranchInst::Create(loop.getHeader(), original, promotion.areApart));
  IRBuilder<> before(SplitEdge(preheader, loop.getHeader())->getTerminator());
  IRBuilder<> after(SplitEdge(loop.getLoopLatch(), exit)->getTerminator());
  BasicBlock& entry = preheader->getParent()->getEntryBlock();
  for (const Cell& cell : promotion.cells) {
    Type* type = getLoadStoreType(cell.front());
    Value* address = addressOf(*cell.front());
    const Align alignment = getLoadStoreAlignment(cell.front());
    AllocaInst* variable = IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
    variables.push_back(variable);
    before.CreateStore(before.CreateAlignedLoad(type, address, alignment), variable);
    if (isWritten(cell))
      after.CreateAlignedStore(after.CreateLoad(type, variable), address, alignment);
    for (Instruction* access : cell) setAddress(*access, variable);
  }
}

}  // namespace

void promoteAccumulators(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  LoopInfo& loops = loopsReadyForCopying(function, analyses);
  if (loops.empty()) return;
  auto& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto& dominators = analyses.getResult<DominatorTreeAnalysis>(function);

  // Copying keeps no analysis up to date, so all plans are made first.
  std::vector<Promotion> promotions;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || sizeOf(loop->getBlocks()) > kLargestVersionedLoop ||
        !hasSimpleShape(*loop) || hasConvergentCall(*loop) ||
        !isCheap(evolution.getBackedgeTakenCount(loop)))
      continue;
    if (auto planned = PromotionPlanner(*loop, evolution, dominators).plan())
      promotions.push_back(std::move(*planned));
  }
  if (promotions.empty()) return;
  std::vector<AllocaInst*> variables;
  for (const Promotion& promotion : promotions) {
    changes.record(*promotion.loop->getLoopLatch()->getTerminator(),
                   "has a version with " + Twine(promotion.cells.size()) + " cells in registers");
    promote(promotion, variables);
  }
  dominators.recalculate(function);
  PromoteMemToReg(variables, dominators);
  cleanUpAfterPromoting(function, analyses);
}

}  // namespace reedcc
