// Host code is written for GCC. Its attributes that only guide the optimiser or the warnings pass
// without a word, and the device compilation has no business with those that name a CPU.
#include <clang/Basic/Builtins.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"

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
    errors.excuse(clang::diag::warn_mixed_sign_comparison,
                  [this](const clang::Diagnostic& warning) {
                    return isInSystemExpansion(warning.getLocation());
                  });
    // GCC looks at a template's braces only in its instances.
    errors.excuse(clang::diag::ext_init_list_constant_narrowing,
                  [this](auto&) { return sema.CurContext->isDependentContext(); });
  }

 private:
  /// Under nvcc, GCC takes the arguments of `assert` and its kin for the system's own text.
  bool isInSystemExpansion(clang::SourceLocation where) const {
    const clang::SourceManager& sources = ast.getSourceManager();
    for (; where.isMacroID(); where = sources.getImmediateExpansionRange(where).getBegin())
      if (sources.isInSystemMacro(where)) return true;
    return false;
  }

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
    replaceIntrinsic(function);
    for (clang::ParmVarDecl* parameter : function.parameters())
      if (function.isTemplated()) excuseDisuse(*parameter);
  }

  void declareVariable(clang::VarDecl& variable) override {
    if (variable.isLocalVarDecl() && variable.isTemplated()) excuseDisuse(variable);
  }

  /// GCC looks for what is unused only in the instances of a template, and clang in its definition.
  void excuseDisuse(clang::VarDecl& variable) const {
    if (!isInSystemHeader(variable)) variable.addAttr(clang::UnusedAttr::CreateImplicit(ast));
  }

  /// GCC has __rdtsc and its kin only in a header, so a program may define its own. Clang has just
  /// declared its built-in one, which becomes a first declaration of the program's.
  void replaceIntrinsic(clang::FunctionDecl& function) const {
    clang::IdentifierInfo* name = function.getIdentifier();
    if (!name || !ast.BuiltinInfo.isTSBuiltin(name->getBuiltinID()) ||
        name->getName().starts_with("__builtin") || isInSystemHeader(function) ||
        !function.getDeclContext()->getRedeclContext()->isTranslationUnit())
      return;
    auto* builtin = ast.getTranslationUnitDecl()->lookup(name).find_first<clang::FunctionDecl>();
    if (!builtin || !builtin->getMostRecentDecl()->isImplicit() || builtin->isUsed() ||
        builtin->getNumParams() != function.getNumParams())
      return;
    builtin->dropAttrs();
    builtin->setType(function.getType());
    builtin->setStorageClass(function.getStorageClass());
    builtin->invalidateCachedLinkage();
    builtin->setImplicit(false);
    writeSpace(*builtin, writtenSpace(function));
    lendOtherSide(*builtin);
    name->clearBuiltinID();
  }
};

}  // namespace

REEDCC_DEFINE_RULE(GccExtensions)

}  // namespace reedcc
