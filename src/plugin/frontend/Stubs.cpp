#include "frontend/Stubs.h"

#include <clang/AST/ASTConsumer.h>

#include "frontend/Spaces.h"

namespace reedcc {
namespace {

/// One of the helpers in the overlay's reedcc/dialect.h. Looking it up also fetches it from a
/// precompiled header.
clang::FunctionDecl* findHelper(clang::ASTContext& ast, llvm::StringRef name) {
  return ast.getTranslationUnitDecl()
      ->lookup(&ast.Idents.get(name))
      .find_first<clang::FunctionDecl>();
}

clang::Expr* decay(clang::ASTContext& ast, clang::Expr* operand, clang::QualType type,
                   clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(ast, type, kind, operand, nullptr, clang::VK_PRValue, {});
}

clang::Expr* asCallee(clang::ASTContext& ast, clang::FunctionDecl& function,
                      clang::SourceLocation where) {
  auto* name = clang::DeclRefExpr::Create(ast, {}, {}, &function, false, where, function.getType(),
                                          clang::VK_LValue);
  return decay(ast, name, ast.getPointerType(function.getType()), clang::CK_FunctionToPointerDecay);
}

clang::Stmt* callWithText(clang::ASTContext& ast, clang::FunctionDecl& function,
                          const std::string& text, clang::SourceLocation where) {
  auto* literal =
      clang::StringLiteral::Create(ast, text, clang::StringLiteralKind::Ordinary, false,
                                   ast.getStringLiteralArrayType(ast.CharTy, text.size()), where);
  return clang::CallExpr::Create(
      ast, asCallee(ast, function, where),
      decay(ast, literal, function.getParamDecl(0)->getType(), clang::CK_ArrayToPointerDecay),
      ast.VoidTy, clang::VK_PRValue, where, {});
}

}  // namespace

void defineStub(const Compilation& compilation, const clang::FunctionDecl& function) {
  clang::ASTContext& ast = compilation.ast;
  clang::FunctionDecl* stop = findHelper(ast, "__reedcc_wrong_side");
  if (!stop) return;
  const clang::FunctionDecl* definition = function.getDefinition();
  auto& stub = const_cast<clang::FunctionDecl&>(definition ? *definition : function);
  const clang::SourceLocation where = stub.getLocation();
  stub.setHasSkippedBody(false);
  stub.setBody(clang::CompoundStmt::Create(ast, callWithText(ast, *stop, describe(stub), where), {},
                                           where, where));
  if (auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&stub))
    constructor->setNumCtorInitializers(0);
  emitPrivately(compilation, stub);
}

void emitPrivately(const Compilation& compilation, const clang::FunctionDecl& definition) {
  for (clang::FunctionDecl* declaration : definition.redecls()) {
    lendMissingSides(*declaration);
    declaration->setHasImplicitReturnZero(false);
    declaration->addAttr(clang::InternalLinkageAttr::CreateImplicit(compilation.ast));
    declaration->invalidateCachedLinkage();
  }
  compilation.compiler.getASTConsumer().HandleTopLevelDecl(
      clang::DeclGroupRef(const_cast<clang::FunctionDecl*>(&definition)));
}

// Without its operand, a throw is a call of __cxa_rethrow, which the helper defines.
void stubThrow(const Compilation& compilation, const clang::CXXThrowExpr& expression) {
  findHelper(compilation.ast, "__reedcc_throw");
  for (clang::Stmt*& operand : const_cast<clang::CXXThrowExpr&>(expression).children())
    operand = nullptr;
}

void redirectCall(const Compilation& compilation, clang::CallExpr& call, llvm::StringRef helper) {
  if (clang::FunctionDecl* function = findHelper(compilation.ast, helper))
    call.setCallee(asCallee(compilation.ast, *function, call.getBeginLoc()));
}

}  // namespace reedcc
