// The action of a compile that stands on precompiled headers. It starts the source behind the
// directives that they hold. Where the result could differ from that of a plain compile, it tells
// the driver and ends the process.
#include <clang/AST/ASTLambda.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/Support/Process.h>

#include "Interface.h"
#include "frontend/Actions.h"
#include "frontend/cache/DeferredDiagnostics.h"
#include "frontend/cache/LaterDeclarations.h"
#include "frontend/internals/UnsavedState.h"

namespace reedcc::cache {
namespace {

[[noreturn]] void giveUp(llvm::StringRef kind, const Conflict& conflict) {
  const clang::NamedDecl& declaration = *conflict.declaration;
  const clang::PresumedLoc place =
      declaration.getASTContext().getSourceManager().getPresumedLoc(declaration.getLocation());
  llvm::errs() << kind << "'" << declaration.getQualifiedNameAsString() << "' ";
  if (place.isValid()) llvm::errs() << "(" << place.getFilename() << ":" << place.getLine() << ") ";
  llvm::errs() << conflict.reason << "\n";
  llvm::sys::Process::Exit(1, /*NoCleanup=*/true);
}

// Sema asks its sources for their instantiations when the last token has been parsed.
class EndOfSource final : public clang::ExternalSemaSource {
 public:
  explicit EndOfSource(std::function<void()> action) : action_(std::move(action)) {}

  void ReadPendingInstantiations(
      llvm::SmallVectorImpl<std::pair<clang::ValueDecl*, clang::SourceLocation>>&) override {
    action_();
  }

 private:
  std::function<void()> action_;
};

class LayerUser final : public clang::SemaConsumer {
 public:
  explicit LayerUser(clang::CompilerInstance& compiler)
      : compiler_(compiler), lower_(compiler), later_(lower_) {}

 private:
  void InitializeSema(clang::Sema& sema) override {
    if (later_.start()) internals::forgetPendingInstantiations(*compiler_.getASTReader());
    sema.addExternalSource(llvm::makeIntrusiveRefCnt<EndOfSource>([this] { endSource(); }));
  }

  void endSource() {
    if (const auto conflict = later_.checkSource()) giveUp(plugin::conflict::early, *conflict);
    sourceHasEnded_ = true;
    lower_.handOverEarlyInstantiations();
    expectDeferredDiagnostics(compiler_.getSema(), lower_);
  }

  // An explicit instantiation hands over again what a layer has instantiated.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group)
      if (llvm::isa<clang::FunctionDecl>(declaration) && declaration->isFromASTFile())
        compiler_.getSema().DeclsToCheckForDeferredDiags.insert(declaration);
    // Among more headers a conflict is likely, and the rest of them need not be read in vain.
    if (!group.isNull() && !compiler_.getSema().inTemplateInstantiation() &&
        !compiler_.getSourceManager().isInMainFile((*group.begin())->getLocation()))
      checkAdded();
    return true;
  }

  void checkAdded() {
    if (const auto conflict = later_.checkAdded()) giveUp(plugin::conflict::early, *conflict);
  }

  // An instance moves to its template's definition, but a chained header does not store the move.
  void HandleInterestingDecl(clang::DeclGroupRef group) override {
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(*group.begin());
    if (!function || !function->isTemplateInstantiation() || clang::isLambdaCallOperator(function))
      return;
    const clang::FunctionDecl* pattern = function->getTemplateInstantiationPattern();
    if (!pattern || function->getLocation() == pattern->getLocation()) return;
    function->setLocation(pattern->getLocation());
    function->setRangeEnd(pattern->getEndLoc());
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    if (sourceHasEnded_) later_.instantiatedAtEnd(*variable);
  }

  void HandleTranslationUnit(clang::ASTContext&) override {
    checkAdded();
    const clang::NamedDecl* function = emittedDespiteDiagnostics(compiler_.getSema(), lower_);
    if (!function) function = lower_.usedDespiteWarnings();
    if (function)
      giveUp(plugin::conflict::messages, {function, "has messages that only its use brings"});
  }

  clang::ASTMutationListener* GetASTMutationListener() override { return &later_; }
  clang::ASTDeserializationListener* GetASTDeserializationListener() override { return &lower_; }

  clang::CompilerInstance& compiler_;
  LowerLayers lower_;
  LaterDeclarations later_;
  bool sourceHasEnded_ = false;
};

// The argument is the number of the source's bytes that the layers stand for.
class UseLayers final : public clang::PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    return words.size() == 1 && llvm::to_integer(words[0], bytes_);
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    compiler.getPreprocessor().setSkipMainFilePreamble(bytes_, /*StartOfLine=*/true);
    return std::make_unique<LayerUser>(compiler);
  }

  unsigned bytes_ = 0;
};

}  // namespace
}  // namespace reedcc::cache

reedcc::Action reedcc::makeLayerUsingAction() { return std::make_unique<cache::UseLayers>(); }
