// The precompiled headers under a compilation. This puts back what they hold in notes, and hands
// their declarations to code generation in the order of the source, which clang's reader does not.
#pragma once

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Serialization/ASTDeserializationListener.h>

#include "frontend/cache/Notes.h"

namespace reedcc::cache {

/// What clang and the rules change in a declaration that already exists. A chained header stores
/// no such change to a declaration of the headers below it, so a note does.
struct Traits {
  size_t attributes = 0;  // A hash.
  unsigned spaces = 0;    // Bits for __host__ and __device__, written or implicit.
  bool isDefinedWithoutInitializer = false;  // An instance of a variable template.
  clang::TemplateSpecializationKind kind = clang::TSK_ImplicitInstantiation;

  static Traits of(const clang::Decl& declaration);
  bool operator==(const Traits&) const = default;
};

class LowerLayers final : public clang::ASTDeserializationListener {
 public:
  struct Loaded {
    const clang::NamedDecl* declaration;
    Traits traits;  // As it was read, like the next.
    bool wasReferenced;
  };

  explicit LowerLayers(clang::CompilerInstance& compiler);

  unsigned count() const { return count_; }
  std::optional<Note> topNote(Topic topic) const;
  /// The declarations of each layer's note, from the bottom up.
  Declarations allNotes(Topic topic) const;
  bool anyNote(Topic topic) const;

  const std::vector<Loaded>& loaded() const { return loaded_; }
  const std::vector<clang::DeclContext*>& namespaces() const { return namespaces_; }

  /// At the end of the source, where they would have been instantiated.
  void handOverEarlyInstantiations();
  /// A specialization has come into use whose warnings a layer has lost, or null.
  const clang::ValueDecl* usedDespiteWarnings() const;

 private:
  class Start;
  void restore();
  void handOver(const Declarations& declarations);
  void DeclRead(clang::GlobalDeclID, const clang::Decl* declaration) override;

  clang::CompilerInstance& compiler_;
  unsigned count_ = 0;
  std::vector<Loaded> loaded_;
  std::vector<clang::DeclContext*> namespaces_;
  Declarations emittedAtEnd_, suppressed_;
  std::vector<std::function<void()>> hiddenInitializers_;
};

}  // namespace reedcc::cache
