// nvcc preprocesses a file to text and reads that again, so `#define UNROLL #pragma unroll` makes a
// pragma. This rule gives such a macro the body `_Pragma("unroll")`.
#include <clang/Lex/PPCallbacks.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;

class MacroRewriter final : public clang::PPCallbacks {
 public:
  explicit MacroRewriter(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

 private:
  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    const clang::MacroInfo& macro = *directive->getMacroInfo();
    const llvm::ArrayRef<clang::Token> body = macro.tokens();
    if (body.size() < 3 || body[0].isNot(tok::hash) || macro.isFunctionLike() ||
        preprocessor_.getSpelling(body[1]) != "pragma")
      return;
    std::string text;
    for (const clang::Token& token : body.drop_front(2))
      text += preprocessor_.getSpelling(token) + " ";
    // Clang finds a macro's tokens by their distance from its first one, so all four are spelled
    // in one piece.
    const std::string literal = '"' + clang::Lexer::Stringify(text) + '"';
    clang::Token whole;
    whole.startToken();
    whole.setKind(tok::string_literal);
    preprocessor_.CreateString("_Pragma(" + literal + ")", whole);
    clang::Lexer lexer(whole.getLocation(), preprocessor_.getLangOpts(), whole.getLiteralData(),
                       whole.getLiteralData(), whole.getLiteralData() + whole.getLength());
    clang::Token replacement[4];
    for (clang::Token& token : replacement) lexer.LexFromRawLexer(token);
    preprocessor_.LookUpIdentifierInfo(replacement[0]);
    replacement[0].clearFlag(clang::Token::StartOfLine);
    clang::MacroInfo* rewritten = preprocessor_.AllocateMacroInfo(macro.getDefinitionLoc());
    rewritten->setDefinitionEndLoc(macro.getDefinitionEndLoc());
    rewritten->setTokens(replacement, preprocessor_.getPreprocessorAllocator());
    // Or the same definition once more would count as another.
    rewritten->setIsAllowRedefinitionsWithoutWarning(true);
    preprocessor_.appendDefMacroDirective(name.getIdentifierInfo(), rewritten);
  }

  clang::Preprocessor& preprocessor_;
};

class PragmaInMacro final : public Rule {
 public:
  explicit PragmaInMacro(const Compilation& compilation) : Rule(compilation) {
    sema.PP.addPPCallbacks(std::make_unique<MacroRewriter>(sema.PP));
  }
};

}  // namespace

REEDCC_DEFINE_RULE(PragmaInMacro)

}  // namespace reedcc
