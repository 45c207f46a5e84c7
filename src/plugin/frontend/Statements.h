// Walks the statements of a body, for rules that change them.
#pragma once

#include <clang/AST/Stmt.h>

namespace reedcc {

/// Parents come before their children. `visit` may put another statement in the one's place. A
/// stack rather than recursion: generated code nests deeply.
inline void forEachStatement(clang::Stmt* body, llvm::function_ref<void(clang::Stmt*&)> visit) {
  llvm::SmallVector<clang::Stmt**, 64> pending{&body};
  while (!pending.empty()) {
    clang::Stmt*& statement = *pending.pop_back_val();
    if (statement == nullptr) continue;
    visit(statement);
    for (clang::Stmt*& child : statement->children()) pending.push_back(&child);
  }
}

}  // namespace reedcc
