// What the text of an asm statement may do, whatever its constraints say.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace reedcc {

// Each includes those before it.
enum class AsmEffect {
  Arithmetic,  // The outputs follow from the inputs and the thread's place in the grid.
  ReadsState,  // Of other lanes, the carry flag, or a clock.
  ReadsMemory,
  WritesState,  // The carry flag, or a register that another statement names.
  Unknown,
};

// `text` is as LLVM spells it: $0 for an operand, and $( and $) for braces.
AsmEffect effectOfAsm(llvm::StringRef text);

}  // namespace reedcc
