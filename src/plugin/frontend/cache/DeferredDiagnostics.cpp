#include "frontend/cache/DeferredDiagnostics.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/SemaCUDA.h>

#include "frontend/Marks.h"

namespace reedcc::cache {
namespace {

constexpr char deferredMark[] = "deferred_diagnostics";

// The rules find calls across sides and exceptions for themselves, and drop clang's reports.
bool wouldBeShown(const clang::DiagnosticsEngine& engine,
                  const clang::PartialDiagnosticAt& message) {
  const unsigned id = message.second.getDiagID();
  return id != clang::diag::err_ref_bad_target && id != clang::diag::err_cuda_device_exceptions &&
         !engine.getDiagnosticIDs()->isNote(id) && !engine.isIgnored(id, message.first);
}

}  // namespace

void markDeferredDiagnostics(clang::Sema& sema, const LowerLayers& lower) {
  std::optional<Note> note;
  for (const auto& [key, messages] : sema.DeviceDeferredDiags) {
    auto* function = const_cast<clang::FunctionDecl*>(&*key);
    if (function->isTemplated() || llvm::none_of(messages, [&](const auto& message) {
          return wouldBeShown(sema.getDiagnostics(), message);
        }))
      continue;
    if (!note) note.emplace();
    // Unlike a note, a mark costs nothing until its function is loaded.
    if (function->isFromASTFile())
      note->declarations.push_back(function);
    else
      addMark(*function, deferredMark, {});
  }
  if (note) writeNote(sema.Context, lower.count(), Topic::DeferredDiagnostics, *note);
}

void expectDeferredDiagnostics(clang::Sema& sema, const LowerLayers& lower) {
  // It does so unless its table is empty. Any function will do for the key.
  if (lower.anyNote(Topic::DeferredDiagnostics))
    sema.DeviceDeferredDiags.try_emplace(sema.Context.getcudaConfigureCallDecl());
}

const clang::FunctionDecl* emittedDespiteDiagnostics(clang::Sema& sema, const LowerLayers& lower) {
  if (!lower.anyNote(Topic::DeferredDiagnostics)) return nullptr;
  const Declarations noted = lower.allNotes(Topic::DeferredDiagnostics);
  const llvm::DenseSet<const clang::Decl*> listed(noted.begin(), noted.end());
  const auto isMarked = [&](const clang::FunctionDecl& function) {
    const clang::FunctionDecl& first = *function.getCanonicalDecl();
    return listed.contains(&first) || findMark(first, deferredMark);
  };
  for (const auto& [function, caller] : sema.CUDA().DeviceKnownEmittedFns)
    if (isMarked(*function)) return function;
  for (const clang::Decl* root : sema.DeclsToCheckForDeferredDiags)
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(root);
        function && isMarked(*function) &&
        sema.getEmissionStatus(function, /*Final=*/true) ==
            clang::Sema::FunctionEmissionStatus::Emitted)
      return function;
  return nullptr;
}

}  // namespace reedcc::cache
