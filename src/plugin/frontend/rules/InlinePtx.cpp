// nvcc reads an asm statement more freely than clang: a register such as %laneid needs no second
// %, operands need no comma between them, and the "C" constraint pastes a constant string.
// An "n" operand may be of a class that converts to a number.
#include <clang/Basic/CharInfo.h>
#include <clang/Lex/LiteralSupport.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;
using clang::Token;

/// Doubles each % that starts a name. One letter before a digit or `[` is an operand's modifier.
std::string escapeRegisters(llvm::StringRef text) {
  std::string escaped;
  for (size_t index = 0; index < text.size(); ++index) {
    escaped += text[index];
    if (text[index] != '%') continue;
    const llvm::StringRef rest = text.substr(index + 1);
    if (rest.starts_with("%")) {
      escaped += text[++index];
    } else if (rest.size() > 1 && clang::isAsciiIdentifierStart(rest[0], /*AllowDollar=*/true) &&
               !clang::isDigit(rest[1]) && rest[1] != '[') {
      escaped += '%';
    }
  }
  return escaped;
}

/// `"constraint" ( expression )`, by the indices of its first and last token.
struct Operand {
  size_t constraint;
  size_t closer;
};

class InlinePtx final : public Rule {
 public:
  explicit InlinePtx(const Compilation& compilation) : Rule(compilation) {
    tokens.watch(tok::kw_asm, [this](TokenWindow& window) { rewrite(window); });
  }

 private:
  void rewrite(TokenWindow& window) {
    size_t open = 1;
    while (window[open].isOneOf(tok::kw_volatile, tok::kw_inline, tok::kw_const)) ++open;
    if (window[open].isNot(tok::l_paren)) return;
    size_t textEnd = open + 1;
    while (window[textEnd].is(tok::string_literal)) ++textEnd;
    // With no operands, % is an ordinary character to both compilers.
    if (textEnd == open + 1 || !window[textEnd].isOneOf(tok::colon, tok::coloncolon)) return;
    llvm::SmallVector<Token> pieces;
    for (size_t index = open + 1; index < textEnd; ++index) pieces.push_back(window[index]);
    const clang::StringLiteralParser text(pieces, sema.PP);
    if (const std::string escaped = escapeRegisters(text.GetString());
        !text.hadError && escaped != text.GetString()) {
      const std::string literal = '"' + clang::Lexer::Stringify(escaped) + '"';
      window.replace(open + 1, pieces.size(),
                     window.make(tok::string_literal, literal, pieces.front().getLocation()));
      textEnd = open + 2;
    }
    pasteStrings(window, open + 1, textEnd, separateOperands(window, textEnd));
  }

  static void convertImmediate(TokenWindow& window, Operand& operand) {
    const size_t first = operand.constraint + 2;
    if (window[first].is(tok::numeric_constant)) return;
    const auto prefix = window.lex("::__reedcc_immediate(),", window[first].getLocation());
    window.replace(first, 0, prefix);
    operand.closer += prefix.size();
  }

  std::vector<Operand> separateOperands(TokenWindow& window, size_t first) const {
    std::vector<Operand> operands;
    for (size_t index = first; !window[index].isOneOf(tok::r_paren, tok::semi, tok::eof); ++index) {
      if (window[index].isNot(tok::string_literal) || window[index + 1].isNot(tok::l_paren))
        continue;
      operands.push_back({.constraint = index, .closer = window.closerOf(index + 1)});
      // A token of a precompiled macro has no literal data.
      if (sema.PP.getSpelling(window[index]) == "\"n\"") convertImmediate(window, operands.back());
      index = operands.back().closer;
      if (window[index + 1].is(tok::string_literal))
        window.replace(index + 1, 0, window.make(tok::comma, ",", window[index].getLocation()));
    }
    return operands;
  }

  // Clang takes the text as a constant expression in parentheses, so the overlay can do the rest:
  // asm((__reedcc_asm_text("...").paste(1, suffix)) : "=r"(x) : "n"(0)).
  void pasteStrings(TokenWindow& window, size_t textBegin, size_t textEnd,
                    const std::vector<Operand>& operands) {
    const auto make = [&](tok::TokenKind kind, llvm::StringRef spelling) {
      return window.make(kind, spelling, window[textBegin].getLocation());
    };
    const auto sign = [&](tok::TokenKind kind) {
      return make(kind, tok::getPunctuatorSpelling(kind));
    };
    std::vector<Token> pastes;
    for (size_t number = operands.size(); number-- > 0;) {
      const auto [constraint, closer] = operands[number];
      if (sema.PP.getSpelling(window[constraint]) != "\"C\"") continue;
      pastes.insert(pastes.end(),
                    {sign(tok::period), make(tok::identifier, "paste"), sign(tok::l_paren),
                     make(tok::numeric_constant, std::to_string(number)), sign(tok::comma)});
      for (size_t index = constraint + 1; index <= closer; ++index) pastes.push_back(window[index]);
      pastes.push_back(sign(tok::r_paren));
      window.replace(constraint, closer + 1 - constraint,
                     {make(tok::string_literal, "\"n\""), sign(tok::l_paren),
                      make(tok::numeric_constant, "0"), sign(tok::r_paren)});
    }
    if (pastes.empty()) return;
    pastes.insert(pastes.begin(), sign(tok::r_paren));
    pastes.push_back(sign(tok::r_paren));
    window.replace(textEnd, 0, pastes);
    window.replace(
        textBegin, 0,
        {sign(tok::l_paren), make(tok::identifier, "__reedcc_asm_text"), sign(tok::l_paren)});
  }
};

}  // namespace

REEDCC_DEFINE_RULE(InlinePtx)

}  // namespace reedcc
