// The runtime knows a kernel or a device variable by the address of its symbol on the host. If the
// loader could bind that symbol to another library's, a launch would run that library's kernel. So
// from CUDA 13 on nvcc hides these symbols, unless the source gives them a visibility.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/Module.h>

#include "frontend/Actions.h"
#include "frontend/internals/CodeGeneration.h"

namespace reedcc {
namespace {

// clang gives constexpr variables an implicit __constant__.
template <class Attribute>
bool isDeclared(const clang::Decl& declaration) {
  const auto* attribute = declaration.getAttr<Attribute>();
  return attribute && !attribute->isImplicit();
}

bool isDeviceEntity(const clang::Decl& declaration) {
  if (!llvm::isa<clang::VarDecl>(declaration)) return declaration.hasAttr<clang::CUDAGlobalAttr>();
  return isDeclared<clang::CUDADeviceAttr>(declaration) ||
         isDeclared<clang::CUDAConstantAttr>(declaration);
}

const clang::Decl& asWritten(const clang::Decl& declaration) {
  const clang::Decl* pattern = nullptr;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration))
    pattern = function->getTemplateInstantiationPattern();
  else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    pattern = variable->getTemplateInstantiationPattern();
  return pattern ? *pattern : declaration;
}

// A namespace's attribute holds only between its own braces, and not where it is opened again.
bool hasChosenVisibility(const clang::NamedDecl& entity) {
  if (entity.getExplicitVisibility(clang::NamedDecl::VisibilityForValue)) return true;
  for (const clang::Decl* declaration : asWritten(entity).redecls())
    for (const clang::DeclContext* scope = declaration->getLexicalDeclContext(); scope;
         scope = scope->getLexicalParent())
      if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
          space && space->hasAttr<clang::VisibilityAttr>())
        return true;
  return false;
}

void hideDeviceEntities(clang::CompilerInstance& compiler) {
  if (!compiler.getPreprocessor().isMacroDefined("__REEDCC_HAS_HIDDEN_ENTITIES")) return;
  clang::CodeGenerator& generator = internals::codeGeneratorOf(compiler);
  for (llvm::GlobalValue& symbol : generator.GetModule()->global_values()) {
    if (symbol.hasLocalLinkage()) continue;
    const auto* source =
        llvm::dyn_cast_or_null<clang::NamedDecl>(generator.GetDeclForMangledName(symbol.getName()));
    if (source && isDeviceEntity(*source->getMostRecentDecl()) && !hasChosenVisibility(*source))
      symbol.setVisibility(llvm::GlobalValue::HiddenVisibility);
  }
}

class HiddenEntities final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>&) override {
    return compiler.getLangOpts().CUDA && !compiler.getLangOpts().CUDAIsDevice &&
           compiler.getTarget().getTriple().isOSBinFormatELF();
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [&compiler](llvm::PassBuilder&) { hideDeviceEntities(compiler); });
    return std::make_unique<clang::ASTConsumer>();
  }
};

}  // namespace

Action makeHiddenEntitiesAction() { return std::make_unique<HiddenEntities>(); }

}  // namespace reedcc
