// `#pragma unroll` is a hint, and nvcc ignores one that it cannot use. Clang stops at one with no
// loop after it, with a negative count, or inside the argument of a macro.
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;

class LoopPragmas final : public Rule {
 public:
  explicit LoopPragmas(const Compilation& compilation) : Rule(compilation) {
    tokens.watch(tok::annot_pragma_loop_hint, [this](TokenWindow& window) { dropStray(window); });
    errors.intercept(clang::diag::err_pragma_loop_compatibility, [](auto&) { return true; });
    errors.intercept(clang::diag::err_requires_positive_value,
                     [this](const clang::Diagnostic& error) { return ignoreCount(error); });
    errors.intercept(clang::diag::err_embedded_directive,
                     [this](const clang::Diagnostic& error) { return ignoreEmbedded(error); });
  }

 private:
  void dropStray(TokenWindow& window) {
    size_t count = 1;
    while (window[count].is(tok::annot_pragma_loop_hint)) ++count;
    if (window[count].isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::l_square)) return;
    reporter.warn(Warning::MisplacedPragma, window[0].getLocation(),
                  {.cause = "this pragma is ignored, as no loop follows it",
                   .fix = "put it right before the loop"});
    window.replace(0, count, {});
  }

  // Clang drops the hint as written, but would keep that of a template.
  bool ignoreCount(const clang::Diagnostic& error) {
    if (sema.inTemplateInstantiation() || !isUnroll(pragmaOnLineOf(error.getLocation())))
      return false;
    reporter.warn(Warning::UnrollCount, error.getLocation(),
                  {.cause = "this pragma is ignored, as its count is not positive",
                   .fix = "write '#pragma unroll 1' to keep the loop, or no count to unroll it"});
    return true;
  }

  // Clang skips the line. That is harmless only for a pragma that changes no meaning.
  bool ignoreEmbedded(const clang::Diagnostic& error) {
    const llvm::StringRef pragma = pragmaOnLineOf(error.getLocation());
    if (isUnroll(pragma) || pragma.starts_with("nv_") || pragma.contains(" diagnostic "))
      return true;
    if (pragma.empty()) return false;
    reporter.refuse(error.getLocation(), {.cause = "this #pragma is inside the argument of a macro",
                                          .fix = "write it as _Pragma(\"...\")"});
    return true;
  }

  static bool isUnroll(llvm::StringRef pragma) {
    return pragma.starts_with("unroll") || pragma.starts_with("nounroll");
  }

  llvm::StringRef pragmaOnLineOf(clang::SourceLocation where) const {
    const clang::SourceManager& sources = ast.getSourceManager();
    const auto [file, offset] = sources.getDecomposedExpansionLoc(where);
    const llvm::StringRef text = sources.getBufferData(file);
    const llvm::StringRef line = text.slice(text.rfind('\n', offset) + 1, text.find('\n', offset));
    return line.split("pragma").second.trim();
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LoopPragmas)

}  // namespace reedcc
