// What the code of a function or an initializer needs when it runs.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Stmt.h>

namespace reedcc {

/// Skips what is never evaluated or is evaluated at compile time, and the bodies of lambdas.
/// Finds the calls that the source doesn't spell out, such as those of destructors.
class UseFinder {
 public:
  virtual ~UseFinder() = default;

  void findUses(const clang::FunctionDecl& definition);
  void findUses(const clang::VarDecl& definition);

 protected:
  enum class Use { Call, Address, VirtualTable };

  virtual void useFunction(const clang::FunctionDecl&, Use, clang::SourceLocation) = 0;
  /// A variable with static storage.
  virtual void useVariable(const clang::VarDecl&, clang::SourceLocation) = 0;
  /// A `throw` or a `try`.
  virtual void useExceptions(const clang::Stmt&) = 0;

 private:
  void drain();
  void visit(const clang::Stmt& statement);
  bool visitInstead(const clang::Stmt& statement);
  void visitImplicitCalls(const clang::Stmt& statement);
  void visitName(const clang::ValueDecl& named, const clang::Expr& expression, bool isOdrUse);
  void define(const clang::VarDecl& variable);
  void destroy(clang::QualType type, clang::SourceLocation where);
  void call(const clang::FunctionDecl* function, clang::SourceLocation where);

  /// A stack rather than recursion: generated code nests deeply.
  llvm::SmallVector<const clang::Stmt*, 64> pending_;
  const clang::Expr* callee_ = nullptr;
  const clang::ASTContext* ast_ = nullptr;
};

}  // namespace reedcc
