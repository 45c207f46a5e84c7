// The GPU's back end has no extension points. The rows whose place is BackEnd run after each of its
// GVN or EarlyCSE passes, the last of which comes straight before its load and store vectorizer.
// Those whose place is Vectorized run straight after it.
#pragma once

#include <llvm/IR/PassManager.h>

namespace reedcc {

void addBackEndRows(llvm::FunctionPassManager& passes);
void addVectorizedRows(llvm::FunctionPassManager& passes);

}  // namespace reedcc
