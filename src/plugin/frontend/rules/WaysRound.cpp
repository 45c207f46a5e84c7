// Source that nvcc accepts and that clang drops after its error, so no rule can let it pass. The
// error at least says what to write instead.
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

class WaysRound final : public Rule {
 public:
  explicit WaysRound(const Compilation& compilation) : Rule(compilation) {
    advise(clang::diag::err_typecheck_pointer_arith_void_type, "cast the pointer to char* first");
    advise(clang::diag::err_bad_reinterpret_cast_small_int, "cast the pointer to uintptr_t first");
  }

 private:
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
