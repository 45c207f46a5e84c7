// What a precompiled header tells its readers beyond clang's own records. A note is an implicit
// declaration with a name of its own, so it is loaded only when it is asked for.
#pragma once

#include <clang/AST/ASTContext.h>

#include <vector>

namespace reedcc::cache {

using Declarations = std::vector<clang::ValueDecl*>;

enum class Topic {
  Emitted,              // What code generation must see, in the order in which it came.
  EmittedAtEnd,         // The same, of early instantiations.
  ConstantsAtEnd,       // Those among them whose values no code may see before then.
  UsedByHost,           // ASTContext::CUDADeviceVarODRUsedByHost.
  ExternalUsedByHost,   // ASTContext::CUDAExternalDeviceDeclODRUsedByHost.
  UnusedPrivateFields,  // Sema::UnusedPrivateFields.
  Changes,              // Declarations of lower layers, each with a bearer of its new attributes,
                        // and two digits of text for its other traits.
  ExternClasses,        // Bearers of the types of lower layers that `extern template` has named.
  Referenced,           // Internal declarations of lower layers that this one refers to.
  DeferredDiagnostics,  // Functions of lower layers that have some; present if any function has.
  Suppressed,           // Specializations whose first use brings warnings from their deduction.
  PushedMacros,         // As text.
  PushedDiagnostics,    // As text.
  RedefinableMacros,    // Names, as text.
  Lookups,              // Those of early instantiations, as text; present if there were any.
  Undefined,            // Functions that early instantiation found no definition for.
  Watched,              // Early instantiations that the source must not ask for itself.
};

struct Note {
  Declarations declarations;
  std::string text;
};

/// Layers count from 0 at the bottom.
void writeNote(clang::ASTContext& ast, unsigned layer, Topic topic, const Note& note);
std::optional<Note> readNote(clang::ASTContext& ast, unsigned layer, Topic topic);

}  // namespace reedcc::cache
