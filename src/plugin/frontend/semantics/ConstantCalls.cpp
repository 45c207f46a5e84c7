// nvcc works out a constexpr call on constants even under -G. Clang makes the call, and if that is
// recursive, ptxas cannot size the kernel's stack.
#include "frontend/Rule.h"
#include "frontend/semantics/Bodies.h"

namespace reedcc {
namespace {

class ConstantCalls final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (!isDevicePass() || compiler.getCodeGenOpts().OptimizationLevel != 0) return;
    forEachStatement(declaration, [this](clang::Stmt*& statement) { fold(statement); });
  }

  void fold(clang::Stmt*& statement) const {
    auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
    const clang::FunctionDecl* callee = call ? call->getDirectCallee() : nullptr;
    if (!callee || !callee->isConstexpr() || !call->isPRValue() ||
        call->isInstantiationDependent() || call->containsErrors() ||
        !call->getType()->isIntegralOrEnumerationType())
      return;
    if (clang::Expr::EvalResult result; call->EvaluateAsInt(result, ast))
      statement = clang::ConstantExpr::Create(ast, call, result.Val);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ConstantCalls)

}  // namespace reedcc
