// nvcc's pragmas that silence, raise and restore warnings, which clang doesn't know.
#include <clang/Lex/Pragma.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;

class ControlPragma final : public clang::PragmaHandler {
 public:
  ControlPragma(llvm::StringRef prefix, llvm::StringRef action, Reporter& reporter)
      : PragmaHandler((prefix + action).str()), action_(action), reporter_(reporter) {}

 private:
  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    const clang::SourceLocation where = token.getLocation();
    for (preprocessor.Lex(token); token.isNot(tok::eod); preprocessor.Lex(token)) {
      if (token.isOneOf(tok::identifier, tok::numeric_constant))
        reporter_.control(action_, preprocessor.getSpelling(token), where);
    }
  }

  llvm::StringRef action_;
  Reporter& reporter_;
};

class StackPragma final : public clang::PragmaHandler {
 public:
  StackPragma() : PragmaHandler("nv_diagnostic") {}

 private:
  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token& token) override {
    preprocessor.LexUnexpandedToken(token);
    const std::string verb = preprocessor.getSpelling(token);
    if (verb == "push") preprocessor.getDiagnostics().pushMappings(token.getLocation());
    if (verb == "pop") preprocessor.getDiagnostics().popMappings(token.getLocation());
  }
};

class DiagnosticPragmas final : public Rule {
 public:
  explicit DiagnosticPragmas(const Compilation& compilation) : Rule(compilation) {
    for (const char* prefix : {"nv_diag_", "diag_"}) {
      for (const char* action : {"suppress", "warning", "error", "default", "once"})
        sema.PP.AddPragmaHandler(new ControlPragma(prefix, action, reporter));
    }
    sema.PP.AddPragmaHandler(new StackPragma);
  }
};

}  // namespace

REEDCC_DEFINE_RULE(DiagnosticPragmas)

}  // namespace reedcc
