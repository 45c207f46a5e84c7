// clang has no callback for name lookup. But a namespace asks the external source about each name
// that it takes to be stored outside, so this source passes every name off as such.
#pragma once

#include <clang/Sema/MultiplexExternalSemaSource.h>
#include <llvm/ADT/DenseSet.h>

#include <functional>

namespace reedcc::internals {

using LookupObserver = std::function<void(const clang::DeclContext&, clang::DeclarationName)>;

/// Runs `work`, and shows `observe` each lookup that it makes in a namespace. `namespaces` are all
/// that are in memory. There must be a precompiled header, whose reader is `reader`.
void observeLookups(clang::ASTContext& ast, clang::ExternalSemaSource& reader,
                    llvm::ArrayRef<clang::DeclContext*> namespaces, const LookupObserver& observe,
                    llvm::function_ref<void()> work);

}  // namespace reedcc::internals
