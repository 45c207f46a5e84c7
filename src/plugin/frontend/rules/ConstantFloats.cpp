// To nvcc a const floating-point variable with a constant initializer is a constant, as an integer
// would be. This rule makes it constexpr, in device code and at namespace scope.
#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

class ConstantFloats final : public Rule {
 public:
  using Rule::Rule;

 private:
  // Clang has no event for a finished initializer, so the next events serve.
  void declareVariable(clang::VarDecl& variable) override {
    promote();
    const clang::QualType type = variable.getType();
    if (!type->isRealFloatingType() || !type.isConstQualified() || type.isVolatileQualified() ||
        variable.isConstexpr() || !isInReach(variable))
      return;
    latest_ = &variable;
    promoteOnceInitialized(variable);
  }

  void handOver(clang::Decl&) override { promote(); }

  void promoteOnceInitialized(const clang::VarDecl& variable) {
    if (latest_ == &variable && variable.hasInit()) return promote();
    if (latest_ == &variable)
      tokens.atNextToken([this, &variable] { promoteOnceInitialized(variable); });
  }

  bool isInReach(const clang::VarDecl& variable) const {
    if (const clang::FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true))
      return spaceOfBody(*function) == Space::Device;
    // The host may write to a variable in the GPU's memory, const or not.
    return !variable.isStaticDataMember() && !variable.hasExternalStorage() &&
           !variable.hasAttr<clang::CUDADeviceAttr>() &&
           !variable.hasAttr<clang::CUDAConstantAttr>() && !isInSystemHeader(variable);
  }

  void promote() {
    if (!latest_ || !latest_->hasInit()) return;
    clang::VarDecl& variable = *std::exchange(latest_, nullptr);
    const clang::Expr& initializer = *variable.getInit();
    if (initializer.isValueDependent() || !initializer.isCXX11ConstantExpr(ast)) return;
    variable.setConstexpr(true);
    llvm::SmallVector<clang::PartialDiagnosticAt> notes;
    if (!variable.getEvaluatedValue()) variable.checkForConstantInitialization(notes);
  }

  clang::VarDecl* latest_ = nullptr;
};

}  // namespace

REEDCC_DEFINE_RULE(ConstantFloats)

}  // namespace reedcc
