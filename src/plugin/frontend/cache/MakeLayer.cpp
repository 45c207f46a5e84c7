// The action of a run that precompiles a source's leading directives. It reads them as if they lay
// beside that source, judges whether all of the compiler's state survives where they end, and
// writes the trace that the driver keeps with the result.
#include <clang/AST/ASTMutationListener.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/SemaConsumer.h>

#include <chrono>

#include "Interface.h"
#include "frontend/Actions.h"
#include "frontend/cache/CarriedState.h"
#include "frontend/cache/EarlyInstantiation.h"
#include "frontend/cache/InputRecorder.h"
#include "frontend/internals/UnsavedState.h"

namespace reedcc::cache {
namespace {

struct LayerOrder {
  std::string trace;
  std::string directives;  // The file that holds them.
  std::string name;        // The path that they are read under.
  std::string progress;    // Rewritten now and then, for the compilers that wait.
  bool instantiates;
  std::vector<std::string> macros;
};

class FileEnds final : public clang::PPCallbacks {
 public:
  explicit FileEnds(std::function<void(clang::SourceLocation)> action)
      : action_(std::move(action)) {}

  void LexedFileChanged(clang::FileID, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation where) override {
    if (reason == LexedFileChangeReason::ExitFile) action_(where);
  }

 private:
  std::function<void(clang::SourceLocation)> action_;
};

class LayerMaker final : public clang::SemaConsumer, clang::ASTMutationListener {
 public:
  LayerMaker(clang::CompilerInstance& compiler, LayerOrder order)
      : compiler_(compiler), order_(std::move(order)), inputs_(compiler), lower_(compiler) {
    compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<FileEnds>([this](clang::SourceLocation where) { returnTo(where); }));
  }

 private:
  // The parser is a token behind the preprocessor, so this only suggests where to try next. It is
  // asked at the end of a directive, and again when the declaration at hand has ended.
  void judgeLastDirective() {
    if (lastOffset_ && *lastOffset_ != lastFitOffset_ && obstacle().empty())
      earlierFitOffset_ = std::exchange(lastFitOffset_, *lastOffset_);
  }

  void returnTo(clang::SourceLocation where) {
    showProgress();
    const auto [file, offset] = compiler_.getSourceManager().getDecomposedLoc(where);
    if (file != compiler_.getSourceManager().getMainFileID()) return;
    lastOffset_ = offset;
    warningsAtLastDirective_ = compiler_.getDiagnostics().getNumWarnings();
    judgeLastDirective();
  }

  std::string obstacle() const {
    if (compiler_.getDiagnostics().hasErrorOccurred()) return "they have an error";
    if (!inputs_.untraceable().empty()) return "they use " + inputs_.untraceable();
    const char* state = internals::unsavedState(compiler_.getSema());
    return state ? std::string(state) + " is in effect where they end" : "";
  }

  void showProgress() {
    const auto now = std::chrono::steady_clock::now();
    if (now - lastProgress_ < std::chrono::milliseconds(200)) return;
    lastProgress_ = now;
    TraceWriter(order_.progress).add(' ', std::to_string(now.time_since_epoch().count()));
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    showProgress();
    judgeLastDirective();
    lastOffset_.reset();
    for (clang::Decl* declaration : group) {
      collectDefinitions(*declaration, early_ ? instantiatedEarly_ : handedOver_);
      // The driver ends the directives with this assertion.
      if (llvm::isa<clang::StaticAssertDecl>(declaration) &&
          compiler_.getSourceManager().isWrittenInMainFile(declaration->getLocation()))
        finish();
    }
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    (early_ ? instantiatedEarly_ : handedOver_).push_back(variable);
    if (early_) early_->instantiated(*variable);
  }

  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl* function) override {
    if (early_) early_->requested(*function);
  }

  void CompletedTagDefinition(const clang::TagDecl* tag) override {
    if (early_) early_->completed(*tag);
  }

  void HandleVTable(clang::CXXRecordDecl*) override {
    refusal_ = {plugin::trace::noInstantiation, "instantiating them defines a virtual table"};
  }

  void HandleInterestingDecl(clang::DeclGroupRef) override {}

  void refuseIfChangedBelow(char kind) {
    if (const clang::NamedDecl* changed = refusal_ ? nullptr : changedBelow(lower_))
      refusal_ = {kind, "they change '" + changed->getQualifiedNameAsString() +
                            "', which a lower layer holds"};
  }

  void finish() {
    clang::Sema& sema = compiler_.getSema();
    refusal_.reset();
    if (const std::string reason = obstacle(); !reason.empty())
      refusal_ = {plugin::trace::unfit, reason};
    // The parser reads a token ahead, so in a plain compile the messages of the directives that
    // follow would come before this warning.
    if (!refusal_ && sema.getDiagnostics().getNumWarnings() != warningsAtLastDirective_) {
      refusal_ = {plugin::trace::unfit, "their last declaration has a warning"};
      lastFitOffset_ = earlierFitOffset_;
    }
    refuseIfChangedBelow(plugin::trace::noChaining);
    if (!refusal_ && order_.instantiates) {
      if (const std::string reason = early_.emplace(compiler_, lower_).run(); !reason.empty())
        refusal_ = {plugin::trace::noInstantiation, reason};
      refuseIfChangedBelow(plugin::trace::noInstantiation);
    }
    if (refusal_) return;
    carryEmitted(sema.Context, lower_, Topic::Emitted, handedOver_);
    carryEmitted(sema.Context, lower_, Topic::EmittedAtEnd, instantiatedEarly_);
    carryState(sema, lower_);
  }

  void HandleTranslationUnit(clang::ASTContext&) override {
    clang::DiagnosticsEngine& diagnostics = compiler_.getDiagnostics();
    if (!refusal_ && diagnostics.hasErrorOccurred()) refusal_ = {plugin::trace::unfit, obstacle()};
    TraceWriter trace(order_.trace);
    inputs_.writeFiles(trace);
    inputs_.writeMacros(trace, order_.macros);
    trace.add(plugin::trace::pending,
              std::to_string(compiler_.getSema().PendingInstantiations.size()));
    trace.add(plugin::trace::lastFitOffset, std::to_string(lastFitOffset_));
    trace.add(refusal_ ? refusal_->first : plugin::trace::made, refusal_ ? refusal_->second : "");
    // An error spares the writing.
    if (refusal_)
      diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "refused"));
  }

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }
  clang::ASTDeserializationListener* GetASTDeserializationListener() override { return &lower_; }

  clang::CompilerInstance& compiler_;
  const LayerOrder order_;
  InputRecorder inputs_;
  LowerLayers lower_;
  std::optional<EarlyInstantiation> early_;
  Declarations handedOver_, instantiatedEarly_;
  std::optional<std::pair<char, std::string>> refusal_{
      {plugin::trace::unfit, "they end inside a declaration"}};
  std::optional<unsigned> lastOffset_;
  unsigned lastFitOffset_ = 0, earlierFitOffset_ = 0;
  unsigned warningsAtLastDirective_ = 0;
  std::chrono::steady_clock::time_point lastProgress_;
};

// The arguments are the fields of LayerOrder.
class MakeLayer final : public clang::PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    if (words.size() < 5) return false;
    order_ = {words[0], words[1],        words[2],
              words[3], words[4] == "1", {words.begin() + 5, words.end()}};
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    auto text = llvm::MemoryBuffer::getFile(order_.directives);
    if (!text) return std::make_unique<clang::ASTConsumer>();
    clang::SourceManager& sources = compiler.getSourceManager();
    const clang::FileEntryRef prefix = compiler.getFileManager().getVirtualFileRef(
        order_.name, off_t((*text)->getBufferSize()), 0);
    sources.overrideFileContents(prefix, std::move(*text));
    sources.setMainFileID(sources.createFileID(prefix, {}, clang::SrcMgr::C_User));
    return std::make_unique<LayerMaker>(compiler, order_);
  }

  LayerOrder order_;
};

}  // namespace
}  // namespace reedcc::cache

reedcc::Action reedcc::makeLayerMakingAction() { return std::make_unique<cache::MakeLayer>(); }
