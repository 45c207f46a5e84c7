#pragma once

#include <llvm/IR/Use.h>

namespace reedcc {

// Whether LLVM could draw conclusions from an undefined value in this place. It cannot where the
// value is only stored or handed to inline PTX, and there a zero would cost an instruction.
bool isObserved(const llvm::Use& use);

}  // namespace reedcc
