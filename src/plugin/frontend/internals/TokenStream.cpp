#include "frontend/internals/TokenStream.h"

#include <llvm/Support/SaveAndRestore.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc {

namespace tok = clang::tok;

// While the parser tries a parse, the preprocessor records tokens in order to replay them. Those
// that are read ahead here must stay out of that record until the parser itself asks for them.
void TokenWindow::leaveCache() {
  if (leftCache_ || !preprocessor_.isBacktrackEnabled()) return;
  leftCache_ = preprocessor_.IsPreviousCachedToken(current_);
  if (leftCache_) preprocessor_.RemoveTopOfLexerStack();
}

TokenWindow::~TokenWindow() {
  if (const size_t count = tokens_.size() - 1) {
    auto ahead = std::make_unique<clang::Token[]>(count);
    std::copy(tokens_.begin() + 1, tokens_.end(), ahead.get());
    preprocessor_.EnterTokenStream(std::move(ahead), count, /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/false);
  }
  current_ = tokens_.front();
  if (!leftCache_) return;
  preprocessor_.ReplacePreviousCachedToken(current_);
  preprocessor_.EnableBacktrackAtThisPos();
  preprocessor_.CommitBacktrackedTokens();
}

clang::Token TokenWindow::operator[](size_t index) {
  while (index >= tokens_.size() && tokens_.back().isNot(tok::eof)) {
    leaveCache();
    preprocessor_.Lex(tokens_.emplace_back());
  }
  return tokens_[std::min(index, tokens_.size() - 1)];
}

size_t TokenWindow::closerOf(size_t open) {
  int depth = 0;
  for (size_t index = open;; ++index) {
    const clang::Token token = (*this)[index];
    depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    depth -= token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (depth == 0 || token.is(tok::eof)) return index;
  }
}

void TokenWindow::replace(size_t first, size_t count, llvm::ArrayRef<clang::Token> replacement) {
  leaveCache();
  // One more than is replaced, so that the window is never empty.
  (*this)[first + count];
  const auto position = tokens_.erase(tokens_.begin() + first, tokens_.begin() + first + count);
  tokens_.insert(position, replacement.begin(), replacement.end());
}

clang::Token TokenWindow::make(tok::TokenKind kind, llvm::StringRef spelling,
                               clang::SourceLocation where) {
  clang::Token token;
  token.startToken();
  token.setKind(kind);
  preprocessor_.CreateString(spelling, token, where, where);
  if (kind == tok::identifier || tok::getKeywordSpelling(kind))
    token.setIdentifierInfo(preprocessor_.getIdentifierInfo(spelling));
  return token;
}

std::vector<clang::Token> TokenWindow::lex(const std::string& text, clang::SourceLocation where) {
  const char* start = text.c_str();
  clang::Lexer lexer({}, preprocessor_.getLangOpts(), start, start, start + text.size());
  std::vector<clang::Token> made;
  clang::Token raw;
  for (lexer.LexFromRawLexer(raw); raw.isNot(tok::eof); lexer.LexFromRawLexer(raw)) {
    const llvm::StringRef spelling(lexer.getBufferLocation() - raw.getLength(), raw.getLength());
    made.push_back(make(raw.is(tok::raw_identifier)
                            ? preprocessor_.getIdentifierInfo(spelling)->getTokenID()
                            : raw.getKind(),
                        spelling, where));
  }
  return made;
}

TokenStream::TokenStream(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {
  last_.startToken();
  last_.setKind(tok::semi);
  requireOwnToken();
  preprocessor.setTokenWatcher(
      [this](const clang::Token& token) { pass(const_cast<clang::Token&>(token)); });
}

// Rules change the token that the watcher is handed, so it must be the very one that is read.
void TokenStream::requireOwnToken() {
  const clang::Token* watched = nullptr;
  preprocessor_.setTokenWatcher([&](const clang::Token& token) { watched = &token; });
  preprocessor_.EnterTokenStream(last_, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  clang::Token read;
  preprocessor_.Lex(read);
  preprocessor_.RemoveTopOfLexerStack();
  internals::require(watched == &read, "the token watcher is handed the parser's own token");
}

void TokenStream::pass(clang::Token& token) {
  if (isPassing_) return;
  const llvm::SaveAndRestore passing(isPassing_, true);
  if (!actions_.empty()) {
    for (const auto& action : std::exchange(actions_, {})) action();
  }
  if (firstWatcher_) {
    TokenWindow window(preprocessor_, token);
    firstWatcher_(window);
  }
  // A token that a watcher puts in the place of another has watchers of its own.
  for (tok::TokenKind seen = tok::NUM_TOKENS; seen != token.getKind();) {
    seen = token.getKind();
    for (const Watcher& watcher : watchers_[seen]) {
      TokenWindow window(preprocessor_, token);
      watcher(window);
    }
  }
  last_ = token;
}

char TokenStream::characterAfter(const clang::Token& token) const {
  const char* next =
      preprocessor_.getSourceManager().getCharacterData(token.getLocation()) + token.getLength();
  return next[std::strspn(next, " \t\r\n\\")];
}

}  // namespace reedcc
