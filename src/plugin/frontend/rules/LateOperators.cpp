// In device code, nvcc looks for an operator when it instantiates a template, and so finds those
// that were declared after it, such as for float3 in the user's own namespace. Clang looks only at
// the template's definition, and in the namespaces of the operands.
#include <clang/AST/ExprCXX.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/Statements.h"

namespace reedcc {
namespace {

using clang::Expr;
using llvm::dyn_cast;

class LateOperators final : public Rule {
 public:
  using Rule::Rule;

 private:
  void declareFunction(clang::FunctionDecl& function) override {
    if (function.isOverloadedOperator() && !function.isCXXClassMember()) patterns_.clear();
  }

  void beginInstantiation(clang::FunctionDecl& function) override {
    const Space space = spaceOfBody(function);
    if (space == Space::Host || (space == Space::Both && !isDevicePass())) return;
    pattern_ = function.getTemplateInstantiationPattern();
    if (!pattern_ || isInSystemHeader(*pattern_) || !patterns_.insert(pattern_).second) return;
    forEachStatement(pattern_->getBody(), [this](clang::Stmt*& statement) {
      if (auto* expression = dyn_cast<Expr>(statement); expression && expression->isTypeDependent())
        statement = withLateOperators(*expression);
    });
  }

  Expr* withLateOperators(Expr& expression) {
    clang::OverloadedOperatorKind kind = clang::OO_None;
    llvm::SmallVector<Expr*, 2> operands;
    clang::UnresolvedSet<8> candidates;
    if (auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
      kind = clang::BinaryOperator::getOverloadedOperator(binary->getOpcode());
      operands = {binary->getLHS(), binary->getRHS()};
    } else if (auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) {
      if (unary->isArithmeticOp()) kind = unary->getOverloadedOperator(unary->getOpcode());
      operands = {unary->getSubExpr()};
    } else if (auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&expression)) {
      auto* callee = dyn_cast<clang::UnresolvedLookupExpr>(call->getCallee());
      if (!callee) return &expression;
      kind = call->getOperator();
      llvm::append_range(operands, call->arguments());
      candidates.append(callee->decls_begin(), callee->decls_end());
    }
    if (kind == clang::OO_None || kind == clang::OO_Equal || !addLateOperators(kind, candidates))
      return &expression;
    const clang::SourceLocation where = expression.getExprLoc();
    auto* callee = clang::UnresolvedLookupExpr::Create(
        ast, nullptr, {}, {ast.DeclarationNames.getCXXOperatorName(kind), where},
        /*RequiresADL=*/true, candidates.begin(), candidates.end(), false, false);
    return clang::CXXOperatorCallExpr::Create(ast, kind, callee, operands, ast.DependentTy,
                                              clang::VK_PRValue, where, {});
  }

  bool addLateOperators(clang::OverloadedOperatorKind kind, clang::UnresolvedSet<8>& candidates) {
    const size_t known = candidates.size();
    for (clang::NamedDecl* late : lateOperators(kind)) {
      if (!llvm::is_contained(candidates, late)) candidates.addDecl(late);
    }
    return candidates.size() > known;
  }

  llvm::ArrayRef<clang::NamedDecl*> lateOperators(clang::OverloadedOperatorKind kind) {
    if (std::exchange(searchedFor_, pattern_) != pattern_) found_.clear();
    const auto [entry, isNew] = found_.try_emplace(kind);
    if (!isNew) return entry->second;
    for (const clang::DeclContext* scope = pattern_->getDeclContext(); scope;
         scope = scope->getParent()) {
      if (!scope->isFileContext()) continue;
      for (clang::NamedDecl* other : scope->lookup(ast.DeclarationNames.getCXXOperatorName(kind))) {
        if (other->getAsFunction() && other->isInIdentifierNamespace(clang::Decl::IDNS_Ordinary) &&
            ast.getSourceManager().isBeforeInTranslationUnit(
                pattern_->getLocation(), other->getCanonicalDecl()->getLocation()))
          entry->second.push_back(other);
      }
    }
    return entry->second;
  }

  /// Those that have been given all operators declared so far.
  llvm::DenseSet<const clang::FunctionDecl*> patterns_;
  const clang::FunctionDecl* pattern_ = nullptr;
  const clang::FunctionDecl* searchedFor_ = nullptr;
  llvm::DenseMap<unsigned, std::vector<clang::NamedDecl*>> found_;
};

}  // namespace

REEDCC_DEFINE_RULE(LateOperators)

}  // namespace reedcc
