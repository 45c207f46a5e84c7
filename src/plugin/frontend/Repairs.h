// Mends source that nvcc accepts and from which clang can't recover. A rule that sees the error
// asks for tokens to be inserted, and the file is compiled again with all repairs so far. Source
// that clang accepts is never touched, and pays nothing.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include "frontend/internals/ErrorFilter.h"
#include "frontend/internals/TokenStream.h"

namespace reedcc {

/// Each repair is made once, so an error that its repair doesn't cure stands the next time.
class Repairs {
 public:
  Repairs(clang::CompilerInstance& compiler, TokenStream& tokens, ErrorFilter& errors);

  /// Puts text around the tokens of `range`, outside what earlier repairs put there.
  void wrap(clang::SourceRange range, llvm::StringRef before, llvm::StringRef after);
  void insertBefore(clang::SourceLocation token, llvm::StringRef text) { wrap(token, text, ""); }

  /// Leaves a note for later compilations, and asks for one.
  void remember(clang::SourceLocation where, const std::string& note);
  std::optional<std::string> recall(clang::SourceLocation where) const;

  /// At the end of the file. Does not return if there are new repairs.
  void compileAgainIfAsked();

 private:
  std::string nameOfPlace(clang::SourceLocation where) const;
  clang::SourceLocation original(clang::SourceLocation token) const;
  bool ask(const std::string& repair, clang::SourceLocation where);
  void apply(TokenWindow& window);

  clang::CompilerInstance& compiler_;
  ErrorFilter& errors_;
  /// For each edited token, and each one inserted beside it: the edited token.
  llvm::DenseMap<clang::SourceLocation, clang::SourceLocation> originals_;
  bool isAsked_ = false;
  bool reachesPrecompiledHeader_ = false;
};

}  // namespace reedcc
