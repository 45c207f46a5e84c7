// In device code, nvcc lets an integer meet any conversion of its own size, such as `%lu` for an
// `unsigned long long`. Formats in host code are the host compilation's to judge.
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/internals/DiagnosticArguments.h"

namespace reedcc {
namespace {

class FormatWarnings final : public Rule {
 public:
  explicit FormatWarnings(const Compilation& compilation) : Rule(compilation) {
    if (!isDevicePass()) return;
    llvm::SmallVector<clang::diag::kind> warnings;
    compiler.getDiagnostics().getDiagnosticIDs()->getDiagnosticsInGroup(
        clang::diag::Flavor::WarningOrError, "format", warnings);
    for (const clang::diag::kind warning : warnings)
      errors.excuse(warning, [this](const clang::Diagnostic& diagnostic) {
        return isInHostCode() || isIntegerOfExpectedSize(diagnostic);
      });
  }

 private:
  bool isInHostCode() const {
    const clang::FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    return !function || (!isKernel(*function) && orHost(spaceOfBody(*function)) == Space::Host);
  }

  bool isIntegerOfExpectedSize(const clang::Diagnostic& diagnostic) const {
    if (diagnostic.getID() != clang::diag::warn_format_conversion_argument_type_mismatch)
      return false;
    const clang::QualType given = internals::typeArgument(diagnostic, 1);
    if (!given->isIntegralOrEnumerationType()) return false;
    // Clang gives the expected type only by name, as in "'size_t' (aka 'unsigned long')".
    const llvm::StringRef expected = internals::textArgument(diagnostic, 0).rtrim("')");
    for (const clang::QualType type : {ast.LongLongTy, ast.LongTy, ast.IntTy})
      if (expected.ends_with(type.getAsString()))
        return ast.getTypeSize(type) == ast.getTypeSize(given);
    return false;
  }
};

}  // namespace

REEDCC_DEFINE_RULE(FormatWarnings)

}  // namespace reedcc
