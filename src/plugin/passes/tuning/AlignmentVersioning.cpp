// One 16-byte access is much cheaper than four of 4 bytes, but needs an alignment that the types
// do not promise. Real launches nearly always have it, so a kernel that would gain gets a second
// body, chosen by a test of its parameters. The back end merges the accesses that this aligns.
//
//   load a[4 * i], align 4      if (a % 16 == 0) { load a[4 * i], align 16; … }
//   …                       ->  else { the original }
//   load a[4 * i + 3]
//
// AlignmentConditions proves the alignment from the test, term by term. The test has one result
// for the whole grid, so threads that met at a barrier still do. No access is added or moved.
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/Utilities.h"
#include "passes/tuning/AccessRuns.h"
#include "passes/tuning/AlignmentConditions.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// A second body doubles the kernel's time in ptxas.
constexpr unsigned kLargestKernel = 5000;
constexpr uint64_t kInstructionsPerSavedAccess = 80;

// The windows of one run that some launch aligns, and how many accesses that saves.
struct Widening {
  SmallVector<Window> windows;
  uint64_t saving = 0;
};

uint64_t weightOf(const BasicBlock& block, const LoopInfo& loops) {
  return uint64_t{1} << 3 * std::min(loops.getLoopDepth(&block), 4U);
}

bool requireAligned(const Window& window, AlignmentConditions& conditions) {
  Instruction& first = *window.accesses.front();
  return conditions.require(addressOf(first), Log2_64(window.bytes), first.getDataLayout());
}

bool requireAligned(const Widening& widening, AlignmentConditions& conditions) {
  return all_of(widening.windows,
                [&](const Window& window) { return requireAligned(window, conditions); });
}

Widening widen(const AccessRun& run) {
  Widening widening;
  int64_t covered = INT64_MIN;
  for (const int64_t offset : make_first_range(run.accesses)) {
    for (int64_t bytes = 16; bytes >= 4 && offset >= covered; bytes /= 2) {
      const std::optional<Window> window = run.windowAt(offset, bytes);
      AlignmentConditions conditions;
      if (!window || !requireAligned(*window, conditions)) continue;
      covered = offset + bytes;
      widening.windows.push_back(*window);
      if (getLoadStoreAlignment(window->accesses.front()) < Align(bytes))
        widening.saving += window->accesses.size() - 1;
    }
  }
  return widening;
}

// The most valuable first.
std::vector<Widening> findWidenings(Function& kernel, const LoopInfo& loops,
                                    ScalarEvolution& evolution) {
  std::vector<Widening> widenings;
  for (BasicBlock& block : kernel) {
    for (const AccessRun& run : findAccessRuns(block, evolution)) {
      Widening widening = widen(run);
      widening.saving *= weightOf(block, loops);
      if (widening.saving != 0) widenings.push_back(std::move(widening));
    }
  }
  sort(widenings, [](const Widening& a, const Widening& b) { return a.saving > b.saving; });
  return widenings;
}

// No index wraps round inside an aligned window, so its addresses can all follow from one. They
// lie in one object, and the vectorizer finds no distance from a parameter unless it is told so.
void align(const Window& window) {
  Instruction* earliest = *min_element(
      window.accesses, [](Instruction* a, Instruction* b) { return a->comesBefore(b); });
  int64_t offset = 0;
  for (Instruction* access : window.accesses) {
    if (access == earliest) break;
    offset -= static_cast<int64_t>(bytesOf(*access));
  }
  for (Instruction* access : window.accesses) {
    IRBuilder<> builder(access);
    if (access != earliest)
      setAddress(*access,
                 builder.CreateInBoundsPtrAdd(addressOf(*earliest), builder.getInt64(offset)));
    offset += static_cast<int64_t>(bytesOf(*access));
  }
  setLoadStoreAlignment(window.accesses.front(), Align(window.bytes));
}

bool isWorthASecondBody(Function& kernel, const LoopInfo& loops, uint64_t saving) {
  uint64_t size = 0;
  uint64_t work = 0;
  for (const Instruction& instruction : instructions(kernel)) {
    if (!canBeCopied(instruction)) return false;
    size += sizeOf(instruction);
    work += sizeOf(instruction) * weightOf(*instruction.getParent(), loops);
  }
  return saving >= 2 && size <= kLargestKernel && saving * kInstructionsPerSavedAccess >= work;
}

// Leaves the present body to the launches that meet `conditions`, and gives the others a copy.
void addGeneralBody(Function& kernel, const AlignmentConditions& conditions) {
  BasicBlock& entry = kernel.getEntryBlock();
  BasicBlock* body = entry.splitBasicBlock(entry.begin());
  for (Instruction& instruction : make_early_inc_range(*body))
    if (auto* local = dyn_cast<AllocaInst>(&instruction);
        local != nullptr && isa<Constant>(local->getArraySize()))
      local->moveBefore(entry.getTerminator()->getIterator());

  ValueToValueMapTy copies;
  SmallVector<BasicBlock*> blocks(make_pointer_range(drop_begin(kernel)));
  for (BasicBlock*& block : blocks) {
    BasicBlock* copy = CloneBasicBlock(block, copies, "", &kernel);
    copies[block] = copy;
    block = copy;
  }
  remapInstructionsInBlocks(blocks, copies);

  entry.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&entry);
  builder.CreateCondBr(conditions.emitTest(builder), body, cast<BasicBlock>(copies[body]));
}

}  // namespace

void versionForAlignment(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  if (!isKernel(function)) return;
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(function);
  const std::vector<Widening> widenings =
      findWidenings(function, loops, analyses.getResult<ScalarEvolutionAnalysis>(function));

  AlignmentConditions conditions;
  SmallVector<Window> always;
  SmallVector<Window> conditional;
  uint64_t saving = 0;
  for (const Widening& widening : widenings) {
    if (AlignmentConditions own; requireAligned(widening, own) && own.empty()) {
      always.append(widening.windows);
      continue;
    }
    // A small gain must not put the large ones at risk.
    AlignmentConditions extended = conditions;
    if (!requireAligned(widening, extended) ||
        (extended.conditionsOnSizes() > conditions.conditionsOnSizes() &&
         widening.saving * 8 < saving))
      continue;
    conditions = extended;
    conditional.append(widening.windows);
    saving += widening.saving;
  }
  for (const Window& window : always) {
    changes.record(*window.accesses.front(), "is always aligned");
    align(window);
  }
  if (isWorthASecondBody(function, loops, saving)) {
    changes.record(function, "has a body for aligned launches");
    addGeneralBody(function, conditions);
    for (const Window& window : conditional) align(window);
  }
}

}  // namespace reedcc
