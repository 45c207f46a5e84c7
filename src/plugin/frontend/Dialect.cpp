// The plugin action that runs the rules: it turns clang's scattered callbacks into their events.
#include <clang/AST/ASTMutationListener.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Sema/SemaConsumer.h>
#include <clang/Sema/TemplateInstCallback.h>

#include "Interface.h"
#include "frontend/Rule.h"
#include "frontend/hooks/DeclarationHook.h"
#include "frontend/hooks/HostCallSwitch.h"

namespace reedcc {

std::vector<RuleFactory>& ruleFactories() {
  static std::vector<RuleFactory> factories;
  return factories;
}

namespace {

using Synthesis = clang::Sema::CodeSynthesisContext;

template <class Subject>
void tell(const Rules& rules, void (Rule::*event)(Subject&), const clang::Decl* declaration) {
  if (const auto* subject = llvm::dyn_cast_or_null<Subject>(declaration)) {
    for (const auto& rule : rules) (*rule.*event)(const_cast<Subject&>(*subject));
  }
}

class InstantiationEvents final : public clang::TemplateInstantiationCallback {
 public:
  explicit InstantiationEvents(const Rules& rules) : rules_(rules) {}

 private:
  void initialize(const clang::Sema&) override {}
  void finalize(const clang::Sema&) override {}

  void atTemplateBegin(const clang::Sema&, const Synthesis& step) override {
    if (step.Kind == Synthesis::TemplateInstantiation)
      tell(rules_, &Rule::beginInstantiation, step.Entity);
  }

  void atTemplateEnd(const clang::Sema&, const Synthesis& step) override {
    if (step.Kind == Synthesis::DeducedTemplateArgumentSubstitution)
      tell(rules_, &Rule::endDeduction, step.Entity);
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity);
    if (step.Kind != Synthesis::TemplateInstantiation || !function) return;
    // A deduction that makes a new declaration turns into a step of this kind, with no body.
    if (function->doesThisDeclarationHaveABody() || function->isInvalidDecl()) {
      tell(rules_, &Rule::endInstantiation, function);
    } else {
      tell(rules_, &Rule::endDeduction, function->getPrimaryTemplate());
    }
  }

  const Rules& rules_;
};

class DialectConsumer final : public clang::SemaConsumer, clang::ASTMutationListener {
 public:
  DialectConsumer(clang::CompilerInstance& compiler, llvm::ArrayRef<std::string> controls)
      : compiler_(compiler),
        reporter_(compiler.getDiagnostics()),
        tokens_(compiler.getPreprocessor()),
        errors_(ErrorFilter::install(compiler.getDiagnostics())) {
    for (llvm::StringRef control : controls) {
      const auto [action, names] = control.split('=');
      for (llvm::StringRef name : llvm::split(names, ',')) reporter_.control(action, name, {});
    }
  }

 private:
  void InitializeSema(clang::Sema& sema) override {
    const Compilation compilation{compiler_, sema,    sema.Context, reporter_,
                                  tokens_,   errors_, rules_};
    for (RuleFactory make : ruleFactories()) rules_.push_back(make(compilation));
    sema.TemplateInstCallbacks.push_back(std::make_unique<InstantiationEvents>(rules_));
    declarations_.emplace(sema, [this](clang::Decl& declaration) {
      tell(rules_, &Rule::declareFunction, &declaration);
      tell(rules_, &Rule::declareVariable, &declaration);
    });
    tokens_.watch(clang::tok::eof, [this](TokenWindow&) { declarations_->remove(); });
    hostCallSwitch::start(compiler_.getLangOpts());
    for (clang::Decl* declaration : early_) tell(rules_, &Rule::handOver, declaration);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (rules_.empty()) llvm::append_range(early_, group);
    for (clang::Decl* declaration : group) tell(rules_, &Rule::handOver, declaration);
    hostCallSwitch::pause();
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    tell(rules_, &Rule::handOver, variable);
  }

  void HandleTranslationUnit(clang::ASTContext&) override {
    hostCallSwitch::stop();
    clang::Sema& sema = compiler_.getSema();
    // Clang would load each of these from the header, to look for errors that it doesn't store.
    if (sema.TUKind == clang::TU_Prefix) return sema.DeclsToCheckForDeferredDiags.clear();
    for (const auto& rule : rules_) rule->finishFile();
  }

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const clang::TagDecl* tag) override {
    tell(rules_, &Rule::completeClass, tag);
  }

  clang::CompilerInstance& compiler_;
  Reporter reporter_;
  TokenStream tokens_;
  ErrorFilter& errors_;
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

const clang::FrontendPluginRegistry::Add<DialectAction> registerDialectAction(
    plugin::action::dialect, "accept what nvcc accepts");

}  // namespace
}  // namespace reedcc
