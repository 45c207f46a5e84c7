// The arguments of clang's diagnostics, which it keeps as untyped words.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Basic/Diagnostic.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {

inline void requireArgument(const clang::Diagnostic& diagnostic, unsigned index,
                            clang::DiagnosticsEngine::ArgumentKind kind) {
  require(index < diagnostic.getNumArgs() && diagnostic.getArgKind(index) == kind,
          "argument " + llvm::Twine(index) + " of diagnostic " + llvm::Twine(diagnostic.getID()) +
              " is of kind " + llvm::Twine(static_cast<int>(kind)));
}

inline uint64_t rawArgument(const clang::Diagnostic& diagnostic, unsigned index,
                            clang::DiagnosticsEngine::ArgumentKind kind) {
  requireArgument(diagnostic, index, kind);
  return diagnostic.getRawArg(index);
}

inline llvm::StringRef textArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  requireArgument(diagnostic, index, clang::DiagnosticsEngine::ak_std_string);
  return diagnostic.getArgStdStr(index);
}

inline clang::NamedDecl& declarationArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  return *reinterpret_cast<clang::NamedDecl*>(
      rawArgument(diagnostic, index, clang::DiagnosticsEngine::ak_nameddecl));
}

inline int64_t numberArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  return static_cast<int64_t>(rawArgument(diagnostic, index, clang::DiagnosticsEngine::ak_sint));
}

inline clang::QualType typeArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  return clang::QualType::getFromOpaquePtr(reinterpret_cast<void*>(
      rawArgument(diagnostic, index, clang::DiagnosticsEngine::ak_qualtype)));
}

inline clang::SourceRange rangeArgument(const clang::Diagnostic& diagnostic, unsigned index) {
  require(index < diagnostic.getNumRanges(),
          "diagnostic " + llvm::Twine(diagnostic.getID()) + " has range " + llvm::Twine(index));
  return diagnostic.getRange(index).getAsRange();
}

}  // namespace reedcc::internals
