// nvcc parses a template again for each instance, so `T::get<4>(x)` and `object.get<4>(x)` need no
// `template` keyword. Clang would read two comparisons, which nobody means; this rule supplies it.
#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;

/// Whether the current token is followed by `name<arguments>(`, with no space before the `<`.
bool callsTemplate(TokenWindow& window) {
  if (window[1].isNot(tok::identifier) || window[2].isNot(tok::less) || window[2].hasLeadingSpace())
    return false;
  int depth = 1;
  size_t index = 3;
  for (; depth > 0; ++index) {
    const clang::Token token = window[index];
    if (token.isOneOf(tok::ampamp, tok::pipepipe, tok::question, tok::semi, tok::r_paren,
                      tok::r_square, tok::l_brace, tok::r_brace, tok::eof))
      return false;
    if (token.isOneOf(tok::l_paren, tok::l_square)) index = window.closerOf(index);
    depth += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
  }
  return depth == 0 && window[index].is(tok::l_paren);
}

class DependentTemplates final : public Rule {
 public:
  explicit DependentTemplates(const Compilation& compilation) : Rule(compilation) {
    for (tok::TokenKind kind : {tok::coloncolon, tok::period, tok::arrow})
      tokens.watch(kind, [this](TokenWindow& window) { supplyKeyword(window); });
  }

 private:
  void supplyKeyword(TokenWindow& window) {
    const clang::SourceLocation where = window[0].getLocation();
    if (!sema.CurContext->isDependentContext() || ast.getSourceManager().isInSystemHeader(where) ||
        !followsOperand(window[0]) || !callsTemplate(window))
      return;
    window.replace(1, 0, window.make(tok::kw_template, "template", where));
  }

  /// `::` also starts a name, and `->` a return type. What comes from a namespace needs no help.
  bool followsOperand(const clang::Token& access) const {
    const clang::Token& last = tokens.last();
    if (last.is(tok::identifier)) {
      const auto found = ast.getTranslationUnitDecl()->lookup(last.getIdentifierInfo());
      return access.isNot(tok::coloncolon) ||
             (!access.hasLeadingSpace() && !found.find_first<clang::NamespaceDecl>());
    }
    if (access.is(tok::coloncolon)) return last.is(tok::greater) && !access.hasLeadingSpace();
    return last.isOneOf(tok::r_square, tok::kw_this) ||
           (last.is(tok::r_paren) && access.is(tok::period));
  }
};

}  // namespace

REEDCC_DEFINE_RULE(DependentTemplates)

}  // namespace reedcc
