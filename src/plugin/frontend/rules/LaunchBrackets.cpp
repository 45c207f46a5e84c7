// nvcc accepts `kernel << <grid, block >> > (...)`, which Visual Studio's formatter makes of a
// launch. It also takes a grid or a block in braces.
#include "frontend/Rule.h"
#include "frontend/internals/SemaState.h"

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

void nameBraces(TokenWindow& window) {
  constexpr const char* types[] = {"::dim3", "::dim3", "::size_t", "::cudaStream_t"};
  size_t argument = 0;
  for (size_t index = 1; argument < std::size(types); ++index) {
    const clang::Token token = window[index];
    if (token.isOneOf(tok::greatergreatergreater, tok::semi, tok::eof)) return;
    if (token.is(tok::comma)) ++argument;
    if (token.is(tok::l_brace) && window[index - 1].isOneOf(tok::lesslessless, tok::comma))
      window.replace(index, 0, window.lex(types[argument], token.getLocation()));
    if (window[index].isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
      index = window.closerOf(index);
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
      if (tokens.last().is(tok::kw_operator)) return;
      joinClosingBracket(window);
      nameBraces(window);
      // Clang takes the initializer of a static member for code of both sides.
      if (sema.CurContext->isRecord() && !outerTarget_)
        outerTarget_ = internals::exchangeOuterTarget(sema, clang::CUDAFunctionTarget::Host);
    });
    tokens.watch(tok::semi, [this](TokenWindow&) {
      if (outerTarget_) internals::exchangeOuterTarget(sema, *std::exchange(outerTarget_, {}));
    });
  }

 private:
  std::optional<clang::CUDAFunctionTarget> outerTarget_;
};

}  // namespace

REEDCC_DEFINE_RULE(LaunchBrackets)

}  // namespace reedcc
