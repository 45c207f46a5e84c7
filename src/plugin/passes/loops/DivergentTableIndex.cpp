// Where all threads read the same entry of a __constant__ table, ptxas may use the uniform data
// path. Its cache is tiny, and a loop over a table that does not fit runs several times slower than
// with ordinary constant loads. Adding a zero that differs by thread, for all that ptxas knows,
// keeps it to those.
//
//   getelementptr @table, %i  ->  getelementptr (@table + 16 * asm "shr"(tid.x, 16)), %i
//
// A block has at most 1024 threads, so the sum is the same address.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/Utilities.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// Smaller tables are often declared for the largest case and used in part.
constexpr uint64_t kSmallestTableBytes = 2048;

bool isLargeTable(const Value* pointer, const DataLayout& layout) {
  const auto* table = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer));
  return isa<Constant>(pointer) && table != nullptr && spaceOf(table) == Space::Constant &&
         table->getValueType()->isSized() &&
         layout.getTypeAllocSize(table->getValueType()) >= kSmallestTableBytes;
}

// A multiple of 16, so that alignment is kept.
Value* emitHiddenZero(Function& function) {
  IRBuilder<> builder(&function.getEntryBlock(),
                      function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value* zero = callPureAsm(builder, builder.getInt32Ty(), "shr.u32 $0, $1, 16;", "=r,r",
                            builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {}));
  return builder.CreateShl(builder.CreateZExt(zero, builder.getInt64Ty()), 4);
}

}  // namespace

void makeTableIndicesDivergent(Function& function, FunctionAnalysisManager& analyses,
                               Changes& changes) {
  SmallSetVector<GetElementPtrInst*, 4> entries;
  for (const Loop* loop : analyses.getResult<LoopAnalysis>(function)) {
    for (BasicBlock* block : loop->blocks()) {
      for (Instruction& instruction : *block) {
        if (!isa<LoadInst>(instruction) || loop->isLoopInvariant(addressOf(instruction))) continue;
        auto* entry = dyn_cast<GetElementPtrInst>(addressOf(instruction));
        while (entry != nullptr && isa<GetElementPtrInst>(entry->getPointerOperand()))
          entry = cast<GetElementPtrInst>(entry->getPointerOperand());
        if (entry != nullptr && isLargeTable(entry->getPointerOperand(), function.getDataLayout()))
          entries.insert(entry);
      }
    }
  }
  if (entries.empty()) return;

  auto* zero = cast<Instruction>(emitHiddenZero(function));
  IRBuilder<> builder(zero->getNextNode());
  SmallDenseMap<Value*, Value*> moved;
  for (GetElementPtrInst* entry : entries) {
    Value*& table = moved[entry->getPointerOperand()];
    if (table == nullptr) table = builder.CreatePtrAdd(entry->getPointerOperand(), zero);
    entry->setOperand(0, table);
    changes.record(*entry, "indexed by thread");
  }
}

}  // namespace reedcc
