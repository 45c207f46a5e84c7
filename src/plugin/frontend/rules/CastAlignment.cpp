// In *(float4*)&tile[i], nvcc trusts the type of the cast and makes one access. Clang looks through
// the cast to the alignment of `tile` and makes four. It does not look through a unary plus.
#include <clang/AST/ExprCXX.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

class CastAlignment final : public Rule {
 public:
  using Rule::Rule;

 private:
  void handOver(clang::Decl& declaration) override {
    if (!isDevicePass() || compiler.getCodeGenOpts().OptimizationLevel == 0 ||
        declaration.isFromASTFile() || declaration.isTemplated() || declaration.isInvalidDecl())
      return;
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->doesThisDeclarationHaveABody()) visit(function->getBody());
    } else if (auto* context = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
      for (clang::Decl* member : context->noload_decls()) handOver(*member);
    }
  }

  void visit(clang::Stmt* body) {
    llvm::SmallVector<clang::Stmt*, 64> pending{body};
    while (!pending.empty()) {
      clang::Stmt* statement = pending.pop_back_val();
      if (statement == nullptr) continue;
      if (auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(statement)) hideOperand(*cast);
      llvm::append_range(pending, statement->children());
    }
  }

  void hideOperand(clang::ExplicitCastExpr& cast) {
    clang::Expr* operand = cast.getSubExpr();
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(operand);
    if (cast.getCastKind() != clang::CK_BitCast || !cast.getType()->isObjectPointerType() ||
        cast.getType()->isVoidPointerType() || !operand->getType()->isPointerType() ||
        (unary != nullptr && unary->getOpcode() == clang::UO_Plus))
      return;
    cast.setSubExpr(clang::UnaryOperator::Create(ast, operand, clang::UO_Plus, operand->getType(),
                                                 clang::VK_PRValue, clang::OK_Ordinary,
                                                 operand->getBeginLoc(), false, {}));
  }
};

}  // namespace

REEDCC_DEFINE_RULE(CastAlignment)

}  // namespace reedcc
