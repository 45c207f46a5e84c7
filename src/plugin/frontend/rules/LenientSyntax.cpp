// Slips that nvcc lets pass, and that clang reports but then reads the way they were meant.
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

namespace diag = clang::diag;

class LenientSyntax final : public Rule {
 public:
  explicit LenientSyntax(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(diag::err_missing_dependent_template_keyword, [](auto&) { return true; });
    // Clang drops the qualifier, as nvcc does.
    errors.intercept(diag::err_typecheck_invalid_restrict_not_pointer, [](auto&) { return true; });
    errors.intercept(diag::err_member_extra_qualification, [this](const clang::Diagnostic& error) {
      reporter.warn(Warning::QualifiedMember, error.getLocation(),
                    {.cause = ErrorFilter::messageOf(error), .fix = "remove the class's name"});
      return true;
    });
    errors.intercept({diag::err_param_default_argument_template_redecl,
                      diag::err_param_default_argument_member_template_redecl},
                     [](auto&) { return true; });
    errors.intercept(diag::err_template_param_shadow,
                     [this](auto&) { return deviceFunction() != nullptr; });
    errors.intercept({diag::err_switch_into_protected_scope, diag::err_goto_into_protected_scope},
                     [this](const clang::Diagnostic& error) { return allowJump(error); });
  }

 private:
  /// The function being read, unless it is host code alone, which GCC would refuse.
  const clang::FunctionDecl* deviceFunction() const {
    const clang::FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    return function && spaceOfBody(*function) != Space::Host ? function : nullptr;
  }

  bool allowJump(const clang::Diagnostic& error) {
    const clang::FunctionDecl* function = deviceFunction();
    const auto needsCleanup = [&](const clang::Decl* local) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(local);
      return variable && variable->isLocalVarDecl() &&
             (variable->getType().isDestructedType() ||
              variable->getType()->isVariablyModifiedType());
    };
    if (!function || llvm::any_of(function->decls(), needsCleanup)) return false;
    reporter.warn(Warning::BypassedInitialization, error.getLocation(),
                  {.cause = "this jump bypasses the initialization of a variable",
                   .fix = "put braces around the variable's scope"});
    return true;
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LenientSyntax)

}  // namespace reedcc
