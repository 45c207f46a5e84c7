// nvcc, like GCC, lets `= {0}` clear an array whose length is known only at run time. Clang takes
// no initializer for one, though it can generate the code, so the array passes for one of a single
// element while its initializer is read.
#include "frontend/Rule.h"

namespace reedcc {
namespace {

class ZeroedArrays final : public Rule {
 public:
  using Rule::Rule;

 private:
  void declareVariable(clang::VarDecl& variable) override {
    const clang::VariableArrayType* array = ast.getAsVariableArrayType(variable.getType());
    if (!array || !array->getElementType()->isScalarType() || !variable.hasLocalStorage() ||
        variable.isTemplated() || !tokens.last().isOneOf(clang::tok::equal, clang::tok::l_brace))
      return;
    const clang::QualType type = variable.getType();
    variable.setType(ast.getConstantArrayType(array->getElementType(), llvm::APInt(64, 1), nullptr,
                                              clang::ArraySizeModifier::Normal, 0));
    restoreWhenInitialized(variable, type);
  }

  void restoreWhenInitialized(clang::VarDecl& variable, clang::QualType type) {
    if (variable.isInvalidDecl()) return;
    if (!variable.hasInit())
      return tokens.atNextToken(
          [this, &variable, type] { restoreWhenInitialized(variable, type); });
    const clang::SourceLocation where = variable.getInit()->getBeginLoc();
    if (!isZero(*variable.getInit())) {
      reporter.refuse(where,
                      {.cause = "an array of run-time length can be initialized only to zero",
                       .fix = "assign its elements, or use std::vector"});
    }
    auto* empty = new (ast) clang::InitListExpr(ast, where, {}, where);
    empty->setType(type);
    variable.setType(type);
    variable.setInit(empty);
  }

  bool isZero(const clang::Expr& initializer) const {
    const auto* list = llvm::dyn_cast<clang::InitListExpr>(&initializer);
    return list && llvm::all_of(list->inits(), [&](const clang::Expr* element) {
             bool isTrue = true;
             return !element->HasSideEffects(ast) &&
                    element->EvaluateAsBooleanCondition(isTrue, ast) && !isTrue;
           });
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ZeroedArrays)

}  // namespace reedcc
