// clang instantiates function bodies at the end of the source, so it would do those that the
// headers ask for in every compile. A top layer does them once, and notes all that later
// declarations could have changed about them. LaterDeclarations.h checks each source against that.
#pragma once

#include <clang/Sema/Sema.h>
#include <llvm/ADT/SetVector.h>

#include "frontend/cache/LowerLayers.h"

namespace reedcc::cache {

/// How the note of lookups spells one. `withAnyConversion` stands for a call one of whose arguments
/// may be of a class that converts to any type.
std::string lookupEntry(const clang::DeclContext& scope, clang::DeclarationName name,
                        bool withAnyConversion);
/// In the note of watched instantiations: a variable among them comes after the source's own.
inline constexpr char initializedLast[] = "last";

/// Whether it has code that runs before main or after it.
bool hasDynamicInitialization(const clang::VarDecl& variable);
/// Whether having its definition can change the meaning of code that refers to it.
bool definitionMatters(const clang::FunctionDecl& function);
std::vector<const clang::FunctionDecl*> redeclaredFriends(const clang::TagDecl& tag);

class EarlyInstantiation {
 public:
  EarlyInstantiation(clang::CompilerInstance& compiler, const LowerLayers& lower)
      : compiler_(compiler), lower_(lower) {}

  /// Instantiates, and writes the notes. Returns why the result must not be used, or nothing.
  std::string run();

  // Events during the run.
  void requested(clang::FunctionDecl& function) { requested_.push_back(&function); }
  void instantiated(clang::VarDecl& variable);
  void completed(const clang::TagDecl& tag);

 private:
  void instantiateAll();
  Declarations undefinedFunctions() const;

  clang::CompilerInstance& compiler_;
  const LowerLayers& lower_;
  std::vector<clang::FunctionDecl*> requested_;
  std::vector<const clang::FunctionDecl*> friends_;
  llvm::SetVector<clang::ValueDecl*> watched_;
  Declarations constants_;
  bool forVirtualTables_ = false, anyInitializedLast_ = false;
};

}  // namespace reedcc::cache
