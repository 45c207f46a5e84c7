// Walks the code of a declaration that is handed over, so that a rule can rewrite it.
#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/Expr.h>

namespace reedcc {

/// Calls `visit` with the place of each statement, outer ones first, in the functions that
/// `declaration` defines. Templates wait for their instances.
inline void forEachStatement(clang::Decl& declaration,
                             llvm::function_ref<void(clang::Stmt*&)> visit) {
  if (declaration.isTemplated() || declaration.isInvalidDecl()) return;
  auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration); scope && !function) {
    for (clang::Decl* member : scope->noload_decls()) forEachStatement(*member, visit);
  }
  if (!function || !function->doesThisDeclarationHaveABody()) return;
  llvm::SmallVector<clang::Stmt*, 64> pending{function->getBody()};
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(function)) {
    for (clang::CXXCtorInitializer* initializer : constructor->inits())
      pending.push_back(initializer->getInit());
  }
  while (!pending.empty()) {
    clang::Stmt* statement = pending.pop_back_val();
    if (!statement || llvm::isa<clang::ConstantExpr>(statement)) continue;
    for (clang::Stmt*& child : statement->children()) {
      if (child) visit(child);
      pending.push_back(child);
    }
  }
}

}  // namespace reedcc
