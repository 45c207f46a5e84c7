// clang leaves some work on headers for the end of the file, and so does it again in every compile
// that uses a precompiled header. For system headers this action does that work once, or drops it.
// The user's own templates still wait, since later declarations may change what they mean.
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

#include "Interface.h"

namespace reedcc {
namespace {

using namespace clang;

class Settler final : public SemaConsumer {
  void InitializeSema(Sema& sema) override { sema_ = &sema; }

  // The layers below have been settled already.
  void HandleInterestingDecl(DeclGroupRef) override {}

  // Called after each whole declaration, and for each definition that is instantiated.
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (group.isNull() || settling_ || sema_->inTemplateInstantiation()) return true;
    const Decl& declaration = **group.begin();
    // The driver ends the directives with this assertion.
    if (isa<StaticAssertDecl>(declaration) &&
        sema_->getSourceManager().isWrittenInMainFile(declaration.getLocation()))
      settle();
    else
      sortNewRequests(isInLibrary(declaration.getLocation()));
    return true;
  }

  void sortNewRequests(bool byLibrary) {
    const auto& pending = sema_->PendingInstantiations;
    for (size_t index = sorted_; byLibrary && index < pending.size(); ++index)
      if (isInLibrary(pending[index].second)) forLibraries_.insert(pending[index].first);
    sorted_ = pending.size();
  }

  void settle() {
    settling_ = true;
    auto& pending = sema_->PendingInstantiations;
    std::remove_reference_t<decltype(pending)> forUser;
    llvm::erase_if(pending, [&](const auto& request) {
      const bool waits = !forLibraries_.contains(request.first);
      if (waits) forUser.push_back(request);
      return waits;
    });
    const auto requested = pending;
    sema_->PerformPendingInstantiations(/*LocalOnly=*/false, /*AtEndOfTU=*/false);
    // The definition may come later in the file. clang puts functions back, but not variables.
    for (const auto& request : requested)
      if (auto* variable = dyn_cast<VarDecl>(request.first); variable && !variable->getDefinition())
        pending.push_back(request);
    pending.insert(pending.end(), forUser.begin(), forUser.end());

    // These lists lead only to messages, which clang does not give for system headers.
    const auto isLibraryDeclaration = [&](const Decl* declaration) {
      return isInLibrary(declaration->getLocation());
    };
    auto& unused = sema_->UnusedFileScopedDecls;
    unused.erase(std::remove_if(unused.begin(nullptr, true), unused.end(), isLibraryDeclaration),
                 unused.end());
    sema_->DeclsToCheckForDeferredDiags.remove_if(isLibraryDeclaration);
  }

  bool isInLibrary(SourceLocation where) const {
    return sema_->getSourceManager().isInSystemHeader(where);
  }

  Sema* sema_ = nullptr;
  llvm::DenseSet<const ValueDecl*> forLibraries_;
  size_t sorted_ = 0;
  bool settling_ = false;
};

class SettleLibraries final : public PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }

  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
    return std::make_unique<Settler>();
  }
};

const FrontendPluginRegistry::Add<SettleLibraries> registerSettleLibraries(
    plugin::action::settleLibraries,
    "finish the work on system headers before they are precompiled");

}  // namespace
}  // namespace reedcc
