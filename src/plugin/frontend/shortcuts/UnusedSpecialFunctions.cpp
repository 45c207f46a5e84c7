// Every CUDA file includes <cmath>, where libstdc++ has some fifty inline functions such as
// cyl_bessel_jf and the hypot of three numbers. Each calls a template, and instantiating those
// takes a tenth of the time of a small compile. So they are read as default arguments are: what one
// names counts as used only once the function itself is.
#include <clang/Sema/EnterExpressionEvaluationContext.h>

#include "frontend/Rule.h"
#include "frontend/Statements.h"
#include "frontend/internals/SemaState.h"

namespace reedcc {
namespace {

class UnusedSpecialFunctions final : public Rule {
 public:
  using Rule::Rule;

 private:
  bool isSpecialFunction(const clang::FunctionDecl& function) const {
    if (function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate ||
        !function.isInlineSpecified() || !function.getReturnType()->isRealFloatingType() ||
        ast.getLangOpts().EmitAllDecls || !isInSystemHeader(function))
      return false;
    const llvm::StringRef file = ast.getSourceManager().getFilename(function.getLocation());
    return file.ends_with("bits/specfun.h") ||
           (file.ends_with("/cmath") && function.getNameAsString() == "hypot");
  }

  void beginBody(clang::FunctionDecl& function) override {
    if (isSpecialFunction(function) && !function.isUsed()) internals::postponeUsesInBody(sema);
  }

  void markUsed(clang::FunctionDecl& function) override {
    clang::FunctionDecl* definition =
        function.getReturnType()->isRealFloatingType() ? function.getDefinition() : nullptr;
    if (!definition || !isSpecialFunction(*definition)) return;
    const clang::Sema::ContextRAII inside(sema, definition);
    const clang::EnterExpressionEvaluationContext evaluated(
        sema, clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    forEachStatement(definition->getBody(), [this](clang::Stmt*& statement) {
      auto* name = llvm::dyn_cast<clang::DeclRefExpr>(statement);
      if (!name) return;
      if (auto* callee = llvm::dyn_cast<clang::FunctionDecl>(name->getDecl()))
        sema.MarkFunctionReferenced(name->getLocation(), callee);
      else
        name->getDecl()->markUsed(ast);
    });
  }
};

}  // namespace

REEDCC_DEFINE_RULE(UnusedSpecialFunctions)

}  // namespace reedcc
