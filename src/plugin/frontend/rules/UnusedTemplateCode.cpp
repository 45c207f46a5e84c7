// nvcc checks the members of a class template against each other only in functions that get
// instantiated, so libraries ship slips in the others. Clang reports them on sight; this rule
// holds the error back until the function is used. For the GPU, nvcc doesn't even parse an unused
// template, so there any other error is mended by compiling again without that body.
#include <clang/Basic/DiagnosticSema.h>

#include "Interface.h"
#include "frontend/Marks.h"
#include "frontend/Rule.h"
#include "frontend/internals/CompileAgain.h"
#include "frontend/internals/InstantiationHook.h"

namespace reedcc {
namespace {

namespace diag = clang::diag;

constexpr char heldErrorMark[] = "held_error";

constexpr unsigned heldErrors[] = {
    diag::err_no_member,
    diag::err_no_member_suggest,
    diag::err_no_member_template,
    diag::err_no_member_template_suggest,
    diag::err_typename_nested_not_found,
    diag::err_mem_init_not_member_or_class,
    diag::err_mem_init_not_member_or_class_suggest,
    diag::err_typecheck_assign_const,
    diag::err_typecheck_member_reference_arrow,
    diag::err_typecheck_member_reference_struct_union,
    diag::err_typecheck_member_reference_suggestion,
    diag::err_typecheck_call_not_function,
    diag::err_typecheck_call_too_few_args,
    diag::err_typecheck_call_too_few_args_one,
    diag::err_typecheck_call_too_many_args,
    diag::err_typecheck_call_too_many_args_one,
    diag::err_member_function_call_bad_cvr,
    diag::err_member_call_without_object,
    diag::err_bound_member_function,
};

class UnusedTemplateCode final : public Rule {
 public:
  explicit UnusedTemplateCode(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(heldErrors, [this](const clang::Diagnostic& error) { return hold(error); });
    if (isDevicePass())
      errors.observeAllErrors([this](const clang::Diagnostic& error) { noteBroken(error); });
  }

 private:
  /// The template whose body is being parsed, if any.
  clang::FunctionDecl* currentPattern() const {
    if (internals::synthesisDepth(sema) > 0) return nullptr;
    // A lambda or local class is instantiated with the function around it.
    clang::FunctionDecl* outermost = nullptr;
    for (clang::DeclContext* scope = sema.CurContext; scope; scope = scope->getParent()) {
      if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope)) outermost = function;
    }
    return outermost && outermost->isDependentContext() ? outermost : nullptr;
  }

  bool hold(const clang::Diagnostic& error) {
    clang::FunctionDecl* pattern = currentPattern();
    if (!pattern) return false;
    addMark(*pattern, heldErrorMark, {error.getLocation(), ErrorFilter::messageOf(error)});
    return true;
  }

  void noteBroken(const clang::Diagnostic& error) {
    clang::FunctionDecl* pattern = currentPattern();
    if (!pattern) return;
    broken_.try_emplace(pattern, ErrorFilter::messageOf(error));
    errors.withholdAll();
  }

  void endParsing() override {
    for (const auto& [pattern, error] : broken_) repairs.remember(pattern->getLocation(), error);
  }

  bool skipsBody(clang::FunctionDecl& function) override {
    const std::optional<std::string> error = repairs.recall(function.getLocation());
    if (error) addMark(function, heldErrorMark, {function.getLocation(), *error});
    return error.has_value();
  }

  void beginInstantiation(clang::FunctionDecl& function) override {
    const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    broken_.erase(pattern);
    const std::optional<Mark> held = pattern ? findMark(*pattern, heldErrorMark) : std::nullopt;
    // The precompiled header took it for unused. Its use may lead to another repair.
    if (held && pattern->isFromASTFile() && pattern->hasSkippedBody())
      internals::abandon(compiler, plugin::exitNeedsPlainCompile);
    if (!held || !reported_.insert(pattern).second) return;
    reporter.refuse(held->where, {.cause = held->text.str()});
    reporter.note(function.getPointOfInstantiation(),
                  "'" + function.getQualifiedNameAsString() + "' is instantiated here");
  }

  /// Templates with other errors, that are unused so far.
  llvm::DenseMap<const clang::FunctionDecl*, std::string> broken_;
  llvm::SmallPtrSet<const clang::FunctionDecl*, 4> reported_;
};

}  // namespace

REEDCC_DEFINE_RULE(UnusedTemplateCode)

}  // namespace reedcc
