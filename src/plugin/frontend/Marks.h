// Notes that a rule leaves on a declaration. They are attributes that code generation ignores, so
// they reach instantiations and come back from a precompiled header.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

namespace reedcc {

struct Mark {
  clang::SourceLocation where;
  llvm::StringRef text;
};

inline void addMark(clang::Decl& declaration, llvm::StringRef kind, const Mark& mark) {
  llvm::StringRef words[] = {kind, mark.text};
  declaration.addAttr(
      clang::SuppressAttr::CreateImplicit(declaration.getASTContext(), words, 2, mark.where));
}

inline std::optional<Mark> findMark(const clang::Decl& declaration, llvm::StringRef kind) {
  for (const auto* attribute : declaration.specific_attrs<clang::SuppressAttr>()) {
    const llvm::StringRef* words = attribute->diagnosticIdentifiers_begin();
    if (attribute->isImplicit() && words[0] == kind)
      return Mark{attribute->getLocation(), words[1]};
  }
  return std::nullopt;
}

}  // namespace reedcc
