// Lets rules watch and rewrite the tokens on their way from the preprocessor to the parser.
#pragma once

#include <clang/Lex/Preprocessor.h>

#include <functional>
#include <vector>

namespace reedcc {

/// The token that the parser is about to get, and as many after it as a rule looks at.
class TokenWindow {
 public:
  TokenWindow(clang::Preprocessor& preprocessor, clang::Token& current)
      : preprocessor_(preprocessor), current_(current), tokens_{current} {}
  TokenWindow(const TokenWindow&) = delete;
  /// Gives the tokens back to the preprocessor.
  ~TokenWindow();

  /// Index 0 is the current token. Past the end of the file, every token is `eof`.
  clang::Token operator[](size_t index);

  /// The index of the bracket that closes the one at `open`, or of the end of the file.
  size_t closerOf(size_t open);

  void replace(size_t first, size_t count, llvm::ArrayRef<clang::Token> replacement);

  /// A new token, which diagnostics place at `where`.
  clang::Token make(clang::tok::TokenKind kind, llvm::StringRef spelling,
                    clang::SourceLocation where);
  /// The same for all tokens of `text`. No macro is expanded in them.
  std::vector<clang::Token> lex(const std::string& text, clang::SourceLocation where);

 private:
  void leaveCache();

  clang::Preprocessor& preprocessor_;
  clang::Token& current_;
  llvm::SmallVector<clang::Token, 4> tokens_;
  bool leftCache_ = false;
};

/// Each token comes by once, when it is first read. The parser is then a token or more behind,
/// and it reads the bodies of a class's functions only at the end of the class.
class TokenStream {
 public:
  using Watcher = std::function<void(TokenWindow&)>;

  explicit TokenStream(clang::Preprocessor& preprocessor);
  TokenStream(const TokenStream&) = delete;
  ~TokenStream() { preprocessor_.setTokenWatcher(nullptr); }

  void watch(clang::tok::TokenKind kind, Watcher watcher) {
    watchers_[kind].push_back(std::move(watcher));
  }

  /// Sees every token, before the other watchers.
  void watchAll(Watcher watcher) { firstWatcher_ = std::move(watcher); }

  /// Runs `action` when the next token is read. Asked for while clang acts on a declaration, that
  /// is after the declaration and before its body.
  void atNextToken(std::function<void()> action) { actions_.push_back(std::move(action)); }

  /// The last token that went to the parser.
  const clang::Token& last() const { return last_; }

  /// The first character after `token`, as it was spelled, that is not white space.
  char characterAfter(const clang::Token& token) const;

 private:
  void requireOwnToken();
  void pass(clang::Token& token);

  clang::Preprocessor& preprocessor_;
  std::vector<Watcher> watchers_[clang::tok::NUM_TOKENS];
  Watcher firstWatcher_;
  std::vector<std::function<void()>> actions_;
  clang::Token last_;
  bool isPassing_ = false;
};

}  // namespace reedcc
