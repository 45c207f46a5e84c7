// Slips that nvcc lets pass, and that clang reports but then reads the way they were meant.
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace diag = clang::diag;

class LenientSyntax final : public Rule {
 public:
  explicit LenientSyntax(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(diag::err_missing_dependent_template_keyword, [](auto&) { return true; });
    errors.intercept(diag::err_member_extra_qualification, [this](const clang::Diagnostic& error) {
      reporter.warn(Warning::QualifiedMember, error.getLocation(),
                    {.cause = ErrorFilter::messageOf(error), .fix = "remove the class's name"});
      return true;
    });
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LenientSyntax)

}  // namespace reedcc
