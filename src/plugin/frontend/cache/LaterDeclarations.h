// Proves that the instantiations which a layer did early would have come out the same at the end of
// this source. An instantiation sees later code only through a name that it looks up in a
// namespace, a specialization, or something that a later declaration adds to an earlier one.
#pragma once

#include <clang/AST/ASTMutationListener.h>
#include <llvm/ADT/StringSet.h>

#include "frontend/cache/LowerLayers.h"

namespace reedcc::cache {

/// Something in the source that a layer does not allow for.
struct Conflict {
  const clang::NamedDecl* declaration;
  std::string reason;  // Follows the declaration's name.
};

class LaterDeclarations final : public clang::ASTMutationListener {
 public:
  explicit LaterDeclarations(const LowerLayers& lower) : lower_(lower) {}

  /// Before the source is parsed. False if nothing was instantiated early.
  bool start();
  /// When it has been, and before its own instantiations.
  std::optional<Conflict> checkSource();
  void instantiatedAtEnd(const clang::VarDecl& variable);
  /// What has been declared since the last check: between declarations, and at the very end.
  std::optional<Conflict> checkAdded();

 private:
  void AddedVisibleDecl(const clang::DeclContext* scope, const clang::Decl* declaration) override;
  void CompletedTagDefinition(const clang::TagDecl* tag) override;
  void AddedCXXTemplateSpecialization(const clang::ClassTemplateDecl* primary,
                                      const clang::ClassTemplateSpecializationDecl* added) override;
  void AddedCXXTemplateSpecialization(const clang::VarTemplateDecl* primary,
                                      const clang::VarTemplateSpecializationDecl* added) override;
  using ASTMutationListener::AddedCXXTemplateSpecialization;

  bool wouldBeFound(const clang::DeclContext& scope, const clang::NamedDecl& declaration) const;

  const LowerLayers& lower_;
  bool isActive_ = false;
  llvm::StringSet<> lookups_;
  Note watched_;
  std::vector<std::pair<const clang::DeclContext*, const clang::NamedDecl*>> visible_;
  std::vector<const clang::NamedDecl*> partialSpecializations_;
  std::optional<Conflict> found_;
};

}  // namespace reedcc::cache
