// Source that nvcc accepts and that clang drops after its error, so no rule can let it pass. The
// error at least says what to write instead.
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/internals/DiagnosticArguments.h"

namespace reedcc {
namespace {

class WaysRound final : public Rule {
 public:
  explicit WaysRound(const Compilation& compilation) : Rule(compilation) {
    advise(clang::diag::err_capture_binding_openmp, "copy it into a plain variable first");
    advise(clang::diag::err_main_arg_wrong, "declare it as int main(int, char**)");
    advise(clang::diag::err_bad_reinterpret_cast_small_int, "cast the pointer to uintptr_t first");
    noteOn(clang::diag::err_auto_not_allowed, "compile with -std=c++20, or write a template",
           [](const clang::Diagnostic& error) {
             constexpr int inFunctionPrototype = 0;
             return internals::numberArgument(error, 1) == inFunctionPrototype;
           });
    noteOn(clang::diag::err_ovl_ambiguous_oper_binary,
           "cast the operands to the types of the operator that is meant",
           [](auto&) { return true; });
    noteOn(clang::diag::err_init_conversion_failed,
           "declare a pointer to rows of run-time length with auto",
           [](const clang::Diagnostic& error) {
             return internals::typeArgument(error, 1)->isVariablyModifiedType();
           });
  }

 private:
  /// For errors that mostly have other causes, and whose own notes and repairs must stay.
  void noteOn(unsigned id, const char* fix, bool (*applies)(const clang::Diagnostic&)) {
    errors.observe(id, [this, fix, applies](const clang::Diagnostic& error) {
      if (applies(error)) reporter.note(error.getLocation(), fix);
    });
  }

  void advise(unsigned id, const char* fix) {
    errors.intercept(id, [this, fix](const clang::Diagnostic& error) {
      reporter.refuse(error.getLocation(), {.cause = ErrorFilter::messageOf(error), .fix = fix});
      return true;
    });
  }
};

}  // namespace

REEDCC_DEFINE_RULE(WaysRound)

}  // namespace reedcc
