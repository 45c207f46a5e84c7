// Host code is written for GCC. Its attributes that only guide the optimiser or the warnings pass
// without a word, and the device compilation has no business with those that name a CPU.
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

constexpr llvm::StringLiteral harmlessAttributes[] = {"access",
                                                      "externally_visible",
                                                      "fd_arg",
                                                      "fd_arg_read",
                                                      "fd_arg_write",
                                                      "no_icf",
                                                      "no_reorder",
                                                      "noclone",
                                                      "noipa",
                                                      "nonstring",
                                                      "noplt",
                                                      "no_stack_limit",
                                                      "optimize",
                                                      "simd",
                                                      "tainted_args",
                                                      "returns_nonnull",
                                                      "designated_init",
                                                      "warn_if_not_aligned",
                                                      "null_terminated_string_arg"};

class GccExtensions final : public Rule {
 public:
  explicit GccExtensions(const Compilation& compilation) : Rule(compilation) {
    errors.intercept({clang::diag::warn_unknown_attribute_ignored,
                      clang::diag::warn_unknown_attribute_ignored_suggestion},
                     [this](const clang::Diagnostic& warning) { return judgeAttribute(warning); });
  }

 private:
  bool judgeAttribute(const clang::Diagnostic& warning) {
    const clang::SourceManager& sources = ast.getSourceManager();
    const clang::SourceLocation where = warning.getLocation();
    llvm::StringRef name = sources.getCharacterData(sources.getSpellingLoc(where));
    if (!name.consume_front("gnu::")) name.consume_front("__gnu__::");
    name = name.take_while([](char next) { return clang::isAsciiIdentifierContinue(next); });
    if (!llvm::is_contained(harmlessAttributes, name.trim('_')) && !sources.isInSystemMacro(where))
      reporter.warn(Warning::UnknownAttribute, where, {.cause = ErrorFilter::messageOf(warning)});
    return true;
  }

  void declareFunction(clang::FunctionDecl& function) override {
    if (isDevicePass()) function.dropAttr<clang::TargetClonesAttr>();
  }
};

}  // namespace

REEDCC_DEFINE_RULE(GccExtensions)

}  // namespace reedcc
