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
  void prepareForGpu(clang::Stmt& statement) override {
    auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement);
    if (cast && compiler.getCodeGenOpts().OptimizationLevel > 0) hideOperand(*cast);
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
