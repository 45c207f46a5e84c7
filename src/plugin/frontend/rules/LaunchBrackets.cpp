// nvcc accepts `kernel << <grid, block >> > (...)`, which Visual Studio's formatter makes of a
// launch.
#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;

void join(TokenWindow& window, size_t first, tok::TokenKind kind) {
  clang::Token joined = window[first];
  joined.setKind(kind);
  window.replace(first, 2, joined);
}

void joinClosingBracket(TokenWindow& window) {
  for (size_t index = 1;; ++index) {
    const clang::Token token = window[index];
    if (token.isOneOf(tok::greatergreatergreater, tok::semi, tok::eof)) return;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) index = window.closerOf(index);
    if (token.is(tok::greatergreater) && window[index + 1].is(tok::greater) &&
        window[index + 2].is(tok::l_paren))
      return join(window, index, tok::greatergreatergreater);
  }
}

class LaunchBrackets final : public Rule {
 public:
  explicit LaunchBrackets(const Compilation& compilation) : Rule(compilation) {
    tokens.watch(tok::lessless, [this](TokenWindow& window) {
      if (tokens.last().isNot(tok::kw_operator) && window[1].is(tok::less))
        join(window, 0, tok::lesslessless);
    });
    tokens.watch(tok::lesslessless, [this](TokenWindow& window) {
      if (tokens.last().isNot(tok::kw_operator)) joinClosingBracket(window);
    });
  }
};

}  // namespace

REEDCC_DEFINE_RULE(LaunchBrackets)

}  // namespace reedcc
