// Questions about device code that several passes ask.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Instructions.h>

#include "passes/Utilities.h"

namespace reedcc {

enum class Space { Unknown, Global, Shared, Constant, Local, Parameter };

// Whether `value` reads a field of a kernel's by-value parameter that the kernel never changes.
bool isParameterField(const llvm::Value* value);

struct Field {
  llvm::Argument* parameter;
  llvm::APInt offset;
};

// Where such a field lies, if that is a constant.
std::optional<Field> fieldAtFixedOffset(llvm::Value* value);

// Whether `value` is a kernel's parameter, a fixed field of one, or the width of the block.
bool isFixedAtLaunch(llvm::Value* value);

// The kind of memory that a generic pointer must point into.
Space spaceOf(const llvm::Value* pointer);

// A load from global memory that is neither volatile nor atomic.
bool isSimpleGlobalLoad(const llvm::Instruction& instruction);

// Whether the pointers lead into different objects, in whichever iteration each is computed.
bool inDifferentObjects(const llvm::Value* first, const llvm::Value* second);

// The address of a load, store or atomic operation, and else null.
llvm::Value* addressOf(llvm::Instruction& instruction);
void setAddress(llvm::Instruction& loadOrStore, llvm::Value* address);
uint64_t bytesOf(const llvm::Instruction& loadOrStore);

// Where a value must be known for this use: at the user, or for a phi at the end of its edge's
// block.
llvm::Instruction* placeOf(const llvm::Use& use);

// Whether a step counts in widths of the grid.
bool spansGrid(const llvm::SCEV* step);
bool isGridStride(const llvm::Loop& loop, llvm::ScalarEvolution& evolution);

// Whether the loop has a `#pragma unroll` without a count.
bool hasBarePragma(const llvm::Loop& loop);

// False for inline assembly that declares names which a second copy would declare again.
bool canBeCopied(const llvm::Instruction& instruction);

// A floating-point intrinsic whose result depends on its operands alone.
bool isMath(const llvm::Instruction& instruction);

// Whether it is an exact division or root, which ptxas turns into a branch round a call.
bool becomesBranch(const llvm::Instruction& instruction);

// Whether it may as well run where its result is not needed.
bool isCheapAndHarmless(const llvm::Instruction& instruction);

// About how many machine instructions `instruction` becomes.
unsigned sizeOf(const llvm::Instruction& instruction);
unsigned sizeOf(llvm::ArrayRef<llvm::BasicBlock*> blocks);

}  // namespace reedcc
