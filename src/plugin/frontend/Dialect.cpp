// The plugin action that runs the rules: it turns clang's scattered callbacks into their events.
#include <clang/AST/ASTMutationListener.h>
#include <clang/Sema/SemaConsumer.h>

#include "frontend/Actions.h"
#include "frontend/Rule.h"
#include "frontend/Statements.h"
#include "frontend/internals/DeclarationHook.h"
#include "frontend/internals/HostCallSwitch.h"
#include "frontend/internals/InstantiationHook.h"
#include "frontend/internals/SemaState.h"
#include "frontend/internals/TypeTables.h"

namespace reedcc {

namespace {

template <class Subject>
void tell(const Rules& rules, void (Rule::*event)(Subject&), const clang::Decl* declaration) {
  if (const auto* subject = llvm::dyn_cast_or_null<Subject>(declaration)) {
    for (const auto& rule : rules) (*rule.*event)(const_cast<Subject&>(*subject));
  }
}

class DialectConsumer final : public clang::SemaConsumer, clang::ASTMutationListener {
 public:
  DialectConsumer(clang::CompilerInstance& compiler, llvm::ArrayRef<std::string> controls)
      : compiler_(compiler),
        reporter_(compiler.getDiagnostics()),
        tokens_(compiler.getPreprocessor()),
        errors_(ErrorFilter::install(compiler.getDiagnostics())),
        repairs_(compiler, tokens_, errors_) {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    for (llvm::StringRef control : controls) {
      const auto [action, names] = control.split('=');
      for (llvm::StringRef name : llvm::split(names, ',')) reporter_.control(action, name, {});
    }
  }

 private:
  template <class Subject>
  std::function<void(Subject&)> teller(void (Rule::*event)(Subject&)) const {
    return [this, event](Subject& subject) { tell(rules_, event, &subject); };
  }

  void Initialize(clang::ASTContext& ast) override { internals::reserveTypeTables(ast); }

  void InitializeSema(clang::Sema& sema) override {
    const Compilation compilation{compiler_, sema,    sema.Context, reporter_,
                                  tokens_,   errors_, repairs_,     rules_};
#define RULE(Name) rules_.push_back(factory::make##Name(compilation));
#include "frontend/Rules.def"
    internals::watchInstantiations(sema, {.endDeduction = teller(&Rule::endDeduction),
                                          .beginFunction = teller(&Rule::beginInstantiation),
                                          .endFunction = teller(&Rule::endInstantiation)});
    declarations_.emplace(sema, [this](clang::Decl& declaration) {
      tell(rules_, &Rule::declareFunction, &declaration);
      tell(rules_, &Rule::declareVariable, &declaration);
    });
    tokens_.watch(clang::tok::eof, [this](TokenWindow&) { declarations_->remove(); });
    hostCallSwitch::start(compiler_.getLangOpts());
    for (clang::Decl* declaration : early_) tell(rules_, &Rule::handOver, declaration);
  }

  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    clang::FunctionDecl* function = declaration->getAsFunction();
    tell(rules_, &Rule::beginBody, function);
    return function &&
           llvm::any_of(rules_, [&](const auto& rule) { return rule->skipsBody(*function); });
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) handOverNew(declaration);
    hostCallSwitch::pause();
    return true;
  }

  void prepareForGpu(clang::Decl& declaration) {
    if (declaration.isTemplated() || declaration.isInvalidDecl()) return;
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (!function->doesThisDeclarationHaveABody()) return;
      forEachStatement(function->getBody(), [this](clang::Stmt*& statement) {
        for (const auto& rule : rules_) rule->prepareForGpu(*statement);
      });
    } else if (auto* context = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
      for (clang::Decl* member : context->noload_decls()) prepareForGpu(*member);
    }
  }

  void HandleInterestingDecl(clang::DeclGroupRef group) override {
    if (rules_.empty()) llvm::append_range(early_, group);
    for (clang::Decl* declaration : group) tell(rules_, &Rule::handOver, declaration);
    hostCallSwitch::pause();
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    handOverNew(variable);
  }

  void handOverNew(clang::Decl* declaration) {
    tell(rules_, &Rule::handOver, declaration);
    tell(rules_, &Rule::prepare, declaration);
    if (compiler_.getLangOpts().CUDAIsDevice) prepareForGpu(*declaration);
  }

  void HandleTranslationUnit(clang::ASTContext&) override {
    hostCallSwitch::stop();
    for (const auto& rule : rules_) rule->endParsing();
    repairs_.compileAgainIfAsked();
    clang::Sema& sema = compiler_.getSema();
    if (sema.TUKind == clang::TU_Prefix) return internals::forgetDeferredChecks(sema);
    for (const auto& rule : rules_) rule->finishFile();
  }

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const clang::TagDecl* tag) override {
    tell(rules_, &Rule::completeClass, tag);
  }

  void DeclarationMarkedUsed(const clang::Decl* declaration) override {
    tell(rules_, &Rule::markUsed, declaration);
  }

  clang::CompilerInstance& compiler_;
  Reporter reporter_;
  TokenStream tokens_;
  ErrorFilter& errors_;
  Repairs repairs_;
  std::optional<DeclarationHook> declarations_;
  Rules rules_;
  /// What a precompiled header hands over before the rules exist.
  std::vector<clang::Decl*> early_;
};

class DialectAction final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// Each word is `suppress=`, `warning=` or `error=` and a list of nvcc's warnings.
  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>& words) override {
    controls_ = words;
    return compiler.getLangOpts().CUDA;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<DialectConsumer>(compiler, controls_);
  }

  std::vector<std::string> controls_;
};

}  // namespace

Action makeDialectAction() { return std::make_unique<DialectAction>(); }

}  // namespace reedcc
