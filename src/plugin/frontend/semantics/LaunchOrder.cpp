// The configuration of a launch is evaluated before the kernel's arguments. In device code clang
// does it the other way round, so the configuration is bound to temporaries first.
#include <clang/AST/ExprCXX.h>

#include "frontend/Rule.h"
#include "frontend/semantics/Bodies.h"

namespace reedcc {
namespace {

// Clang's call starts with places for the kernel and the parameter buffer.
constexpr unsigned firstConfigurationArgument = 2;

class LaunchOrder final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (!isDevicePass() || !ast.getLangOpts().GPURelocatableDeviceCode) return;
    forEachStatement(declaration, [this](clang::Stmt*& statement) { reorder(statement); });
  }

  void reorder(clang::Stmt*& statement) const {
    auto* launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(statement);
    if (!launch || launch->isInstantiationDependent()) return;
    clang::CallExpr& configuration = *launch->getConfig();
    if (!configuration.getDirectCallee() ||
        configuration.getDirectCallee() != ast.getcudaLaunchDeviceDecl() ||
        llvm::isa<clang::OpaqueValueExpr>(configuration.getArg(firstConfigurationArgument)))
      return;
    std::vector<clang::Expr*> written, steps;
    for (unsigned index = firstConfigurationArgument; index < configuration.getNumArgs(); ++index) {
      clang::Expr* value = written.emplace_back(configuration.getArg(index));
      steps.push_back(new (ast) clang::OpaqueValueExpr(
          value->getExprLoc(), value->getType(), value->getValueKind(), clang::OK_Ordinary, value));
      configuration.setArg(index, steps.back());
    }
    steps.push_back(launch);
    // Other rules find the configuration's calls in this form.
    auto* asWritten =
        clang::ParenListExpr::Create(ast, launch->getBeginLoc(), written, launch->getEndLoc());
    statement =
        clang::PseudoObjectExpr::Create(ast, asWritten, steps, clang::PseudoObjectExpr::NoResult);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LaunchOrder)

}  // namespace reedcc
