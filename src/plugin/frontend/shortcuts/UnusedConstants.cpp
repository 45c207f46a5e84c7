// Template libraries instantiate constants such as is_same<A, B>::value by the thousand. Code
// generation works out the long symbol of each, in case code should need it in memory. This holds
// them back to the end of the file, and passes on only those whose address is used.
#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/Module.h>

#include "frontend/Actions.h"
#include "frontend/internals/CodeGeneration.h"

namespace reedcc {
namespace {

bool isEmittedOnlyIfUsed(const clang::VarDecl& variable) {
  return variable.isConstexpr() && variable.getType()->isIntegralOrEnumerationType() &&
         !variable.getType()->isBitIntType() &&
         variable.getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation &&
         llvm::all_of(variable.attrs(), std::mem_fn(&clang::Attr::isImplicit)) &&
         !variable.hasAttr<clang::UsedAttr>() && !variable.hasAttr<clang::DLLExportAttr>() &&
         // Unnamed types are numbered in the order in which symbols mention them.
         variable.isExternallyVisible();
}

/// Stands in front of the back end while the file is read.
class ConstantFilter final : public clang::MultiplexConsumer {
 public:
  explicit ConstantFilter(clang::CompilerInstance& compiler)
      : MultiplexConsumer(std::make_unique<clang::ASTConsumer>()), compiler_(compiler) {}

 private:
  void Initialize(clang::ASTContext& ast) override {
    place_ = internals::placeOfBackEnd(compiler_);
    if (place_) std::swap(*place_, Consumers.front());
    MultiplexConsumer::Initialize(ast);
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    if (place_ && isEmittedOnlyIfUsed(*variable))
      held_.insert(variable);
    else
      MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(variable);
  }

  // The back end's own turn follows.
  void HandleTranslationUnit(clang::ASTContext&) override {
    if (!place_) return;
    held_.remove_if([this](clang::VarDecl* variable) {
      // An explicit instantiation has brought it again.
      if (variable->getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDefinition)
        return true;
      if (variable->isUsed()) MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(variable);
      return variable->isUsed();
    });
    std::swap(*place_, Consumers.front());
    if (held_.empty()) return;
    auto& callbacks = compiler_.getCodeGenOpts().PassBuilderCallbacks;
    callbacks.emplace(callbacks.begin(), [this](llvm::PassBuilder&) { defineThoseNamed(); });
  }

  // For a discarded expression clang takes the address of a constant that counts as unused.
  void defineThoseNamed() const {
    clang::CodeGenerator& generator = internals::codeGeneratorOf(compiler_);
    llvm::Module& module = *generator.GetModule();
    for (llvm::GlobalVariable& global : module.globals()) {
      if (!global.isDeclarationForLinker()) continue;
      const auto* source =
          llvm::dyn_cast_or_null<clang::VarDecl>(generator.GetDeclForMangledName(global.getName()));
      auto* variable = const_cast<clang::VarDecl*>(source ? source->getDefinition() : nullptr);
      if (!held_.contains(variable) ||
          variable->getTemplateSpecializationKind() != clang::TSK_ImplicitInstantiation)
        continue;
      const llvm::APSInt& value = variable->getInitializingDeclaration()->evaluateValue()->getInt();
      global.setInitializer(llvm::ConstantInt::get(
          module.getContext(), value.extOrTrunc(global.getValueType()->getIntegerBitWidth())));
      global.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
      if (module.getTargetTriple().supportsCOMDAT())
        global.setComdat(module.getOrInsertComdat(global.getName()));
    }
  }

  clang::CompilerInstance& compiler_;
  /// Null if the compile generates no code.
  std::unique_ptr<clang::ASTConsumer>* place_ = nullptr;
  llvm::SetVector<clang::VarDecl*> held_;
};

class UnusedConstants final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>&) override {
    const clang::CodeGenOptions& options = compiler.getCodeGenOpts();
    return compiler.getLangOpts().CUDA && !compiler.getLangOpts().EmitAllDecls &&
           !options.KeepStaticConsts && !options.KeepPersistentStorageVariables;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    compiler.getCodeGenOpts().ClearASTBeforeBackend = false;
    return std::make_unique<ConstantFilter>(compiler);
  }
};

}  // namespace

Action makeUnusedConstantsAction() { return std::make_unique<UnusedConstants>(); }

}  // namespace reedcc
