#include "frontend/Uses.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/CXXInheritance.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/StmtCXX.h>

namespace reedcc {

using llvm::dyn_cast;

void UseFinder::findUses(const clang::FunctionDecl& definition) {
  ast_ = &definition.getASTContext();
  const clang::SourceLocation where = definition.getLocation();
  pending_.push_back(definition.getBody());
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits())
      pending_.push_back(initializer->getInit());
    if (constructor->getParent()->isDynamicClass()) {
      clang::CXXFinalOverriderMap overriders;
      constructor->getParent()->getFinalOverriders(overriders);
      for (const auto& [method, bySubobject] : overriders) {
        for (const auto& [subobject, finals] : bySubobject)
          useFunction(*finals.front().Method, Use::VirtualTable, where);
      }
    }
  } else if (const auto* destructor = dyn_cast<clang::CXXDestructorDecl>(&definition)) {
    const clang::CXXRecordDecl& record = *destructor->getParent();
    for (const clang::CXXBaseSpecifier& base : record.bases()) destroy(base.getType(), where);
    for (const clang::FieldDecl* field : record.fields()) {
      if (!record.isUnion()) destroy(field->getType(), where);
    }
  } else if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&definition);
             method && method->isLambdaStaticInvoker() && !method->getParent()->isGenericLambda()) {
    call(method->getParent()->getLambdaCallOperator(), where);
  }
  drain();
}

void UseFinder::findUses(const clang::VarDecl& definition) {
  ast_ = &definition.getASTContext();
  pending_.push_back(definition.getInit());
  drain();
}

void UseFinder::drain() {
  while (!pending_.empty()) {
    if (const clang::Stmt* statement = pending_.pop_back_val()) visit(*statement);
  }
}

void UseFinder::visit(const clang::Stmt& statement) {
  if (visitInstead(statement)) return;
  visitImplicitCalls(statement);
  if (const auto* invocation = dyn_cast<clang::CallExpr>(&statement)) {
    if (invocation->isUnevaluatedBuiltinCall(*ast_)) return;
    callee_ = invocation->getCallee()->IgnoreParenImpCasts();
  } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(&statement)) {
    visitName(*name->getDecl(), *name, !name->isNonOdrUse());
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&statement)) {
    visitName(*member->getMemberDecl(), *member, !member->isNonOdrUse());
  } else if (llvm::isa<clang::CXXThrowExpr, clang::CXXTryStmt>(statement)) {
    useExceptions(statement);
  }
  // In source order, which also puts a callee right after its call.
  const size_t first = pending_.size();
  llvm::append_range(pending_, statement.children());
  std::reverse(pending_.begin() + first, pending_.end());
}

/// Deals with a statement whose children are not what runs.
bool UseFinder::visitInstead(const clang::Stmt& statement) {
  if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) define(*variable);
    }
  } else if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&statement)) {
    llvm::append_range(pending_, lambda->capture_inits());
  } else if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(&statement)) {
    pending_.push_back(argument->getExpr());
  } else if (const auto* initializer = dyn_cast<clang::CXXDefaultInitExpr>(&statement)) {
    pending_.push_back(initializer->getExpr());
  } else if (const auto* loop = dyn_cast<clang::ArrayInitLoopExpr>(&statement)) {
    pending_.append({loop->getSubExpr(), loop->getCommonExpr()->getSourceExpr()});
  } else if (const auto* branch = dyn_cast<clang::IfStmt>(&statement);
             branch && branch->isConstexpr()) {
    pending_.append({branch->getNondiscardedCase(*ast_).value_or(nullptr), branch->getInit()});
  } else if (const auto* typeId = dyn_cast<clang::CXXTypeidExpr>(&statement)) {
    return !typeId->isPotentiallyEvaluated();
  } else {
    return llvm::isa<clang::ConstantExpr, clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr,
                     clang::RequiresExpr>(statement);
  }
  return true;
}

void UseFinder::visitImplicitCalls(const clang::Stmt& statement) {
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
    if (!construction->isElidable())
      call(construction->getConstructor(), construction->getLocation());
  } else if (const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&statement)) {
    call(inherited->getConstructor(), inherited->getLocation());
  } else if (const auto* temporary = dyn_cast<clang::CXXBindTemporaryExpr>(&statement)) {
    call(temporary->getTemporary()->getDestructor(), temporary->getExprLoc());
  } else if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&statement)) {
    if (!allocation->getOperatorNew()->isReservedGlobalPlacementOperator())
      call(allocation->getOperatorNew(), allocation->getBeginLoc());
  } else if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&statement)) {
    call(deletion->getOperatorDelete(), deletion->getBeginLoc());
    destroy(deletion->getDestroyedType(), deletion->getBeginLoc());
  } else if (const auto* list = dyn_cast<clang::InitListExpr>(&statement)) {
    pending_.push_back(list->getArrayFiller());
  }
}

void UseFinder::visitName(const clang::ValueDecl& named, const clang::Expr& expression,
                          bool isOdrUse) {
  if (const auto* function = dyn_cast<clang::FunctionDecl>(&named)) {
    if (&expression == callee_) return call(function, expression.getExprLoc());
    useFunction(*function, Use::Address, expression.getExprLoc());
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(&named)) {
    if (isOdrUse && variable->hasGlobalStorage()) useVariable(*variable, expression.getExprLoc());
  }
}

void UseFinder::define(const clang::VarDecl& variable) {
  if (variable.isConstexpr() || variable.hasAttr<clang::CUDASharedAttr>()) return;
  pending_.push_back(variable.getInit());
  if (variable.hasLocalStorage()) destroy(variable.getType(), variable.getLocation());
  if (const auto* decomposition = dyn_cast<clang::DecompositionDecl>(&variable)) {
    for (const clang::BindingDecl* binding : decomposition->flat_bindings()) {
      if (const clang::VarDecl* holder = binding->getHoldingVar()) define(*holder);
    }
  }
}

void UseFinder::destroy(clang::QualType type, clang::SourceLocation where) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record && record->hasDefinition() && !record->hasTrivialDestructor())
    call(record->getDestructor(), where);
}

void UseFinder::call(const clang::FunctionDecl* function, clang::SourceLocation where) {
  if (function && !function->isTrivial()) useFunction(*function, Use::Call, where);
}

}  // namespace reedcc
