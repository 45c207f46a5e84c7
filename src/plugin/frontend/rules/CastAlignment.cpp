// Clang looks through a pointer's casts for its alignment, where nvcc takes the type of the last.
// It does not look through a unary plus.
//
//   *(float4*)&tile[i]                   is one access, whatever the alignment of `tile`
//   __builtin_memcpy(to, (int*)from, 8)  takes a void*, so `from` may be misaligned
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

bool movesBytes(const clang::CallExpr& call) {
  return llvm::is_contained<unsigned>(
      {clang::Builtin::BI__builtin_memcpy, clang::Builtin::BI__builtin_memmove,
       clang::Builtin::BI__builtin_memset},
      call.getBuiltinCallee());
}

// As in the copies that clang writes for a class's arrays.
bool pointsAtNamedObject(const clang::Expr& pointer) {
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(pointer.IgnoreParenImpCasts());
  return address != nullptr && address->getOpcode() == clang::UO_AddrOf &&
         llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(address->getSubExpr()->IgnoreParens());
}

class CastAlignment final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepareForGpu(clang::Stmt& statement) override {
    if (auto* call = llvm::dyn_cast<clang::CallExpr>(&statement); call && movesBytes(*call)) {
      for (unsigned index = 0; index < call->getNumArgs(); ++index)
        if (!pointsAtNamedObject(*call->getArg(index)))
          call->setArg(index, hidden(call->getArg(index)));
    }
    auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement);
    if (cast && compiler.getCodeGenOpts().OptimizationLevel > 0 &&
        cast->getCastKind() == clang::CK_BitCast && cast->getType()->isObjectPointerType() &&
        !cast->getType()->isVoidPointerType())
      cast->setSubExpr(hidden(cast->getSubExpr()));
  }

  clang::Expr* hidden(clang::Expr* operand) {
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(operand);
    if (!operand->getType()->isPointerType() ||
        (unary != nullptr && unary->getOpcode() == clang::UO_Plus))
      return operand;
    return clang::UnaryOperator::Create(ast, operand, clang::UO_Plus, operand->getType(),
                                        clang::VK_PRValue, clang::OK_Ordinary,
                                        operand->getBeginLoc(), false, {});
  }
};

}  // namespace

REEDCC_DEFINE_RULE(CastAlignment)

}  // namespace reedcc
