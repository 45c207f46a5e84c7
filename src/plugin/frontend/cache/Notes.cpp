#include "frontend/cache/Notes.h"

#include <clang/AST/Attr.h>

namespace reedcc::cache {
namespace {

clang::IdentifierInfo* noteName(clang::ASTContext& ast, unsigned layer, Topic topic) {
  return &ast.Idents.get("__reedcc_note_" + std::to_string(layer) + "_" +
                         std::to_string(static_cast<int>(topic)));
}

}  // namespace

void writeNote(clang::ASTContext& ast, unsigned layer, Topic topic, const Note& note) {
  std::vector<clang::Expr*> references;
  for (clang::ValueDecl* declaration : note.declarations)
    references.push_back(clang::DeclRefExpr::Create(
        ast, {}, {}, declaration, false, clang::SourceLocation(), ast.IntTy, clang::VK_LValue));
  clang::TranslationUnitDecl* unit = ast.getTranslationUnitDecl();
  auto* holder = clang::TypedefDecl::Create(ast, unit, {}, {}, noteName(ast, layer, topic),
                                            ast.getTrivialTypeSourceInfo(ast.IntTy));
  holder->setImplicit();
  holder->addAttr(
      clang::AnnotateAttr::CreateImplicit(ast, note.text, references.data(), references.size()));
  unit->addDecl(holder);
}

std::optional<Note> readNote(clang::ASTContext& ast, unsigned layer, Topic topic) {
  const auto found = ast.getTranslationUnitDecl()->lookup(noteName(ast, layer, topic));
  if (found.empty()) return std::nullopt;
  const auto& attribute = *found.front()->getAttr<clang::AnnotateAttr>();
  Note note{.text = attribute.getAnnotation().str()};
  for (clang::Expr* reference : attribute.args())
    note.declarations.push_back(llvm::cast<clang::DeclRefExpr>(reference)->getDecl());
  return note;
}

}  // namespace reedcc::cache
