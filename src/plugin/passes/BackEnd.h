// The GPU's back end has no extension points. The rows whose place is BackEnd run after each of its
// GVN or EarlyCSE passes, the last of which comes straight before its load and store vectorizer.
#pragma once

#include <llvm/IR/PassManager.h>

namespace reedcc {

void addBackEndRows(llvm::FunctionPassManager& passes);

}  // namespace reedcc
