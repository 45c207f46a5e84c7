// Gives instances of function templates the symbols that g++ gives them, where clang's differ, so
// that host code links with GCC's objects. What other files may call keeps clang's symbol too.
#include <clang/AST/ASTConsumer.h>
#include <llvm/IR/Module.h>

#include "frontend/Actions.h"
#include "frontend/internals/CodeGeneration.h"
#include "frontend/internals/GccMangling.h"

namespace reedcc::abi {
namespace {

/// A constructor has two symbols.
clang::GlobalDecl variantOf(const clang::FunctionDecl& function, llvm::StringRef symbol,
                            clang::CodeGenerator& generator) {
  const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function);
  if (!constructor) return &function;
  const clang::GlobalDecl base(constructor, clang::Ctor_Base);
  return generator.GetMangledName(base) == symbol
             ? base
             : clang::GlobalDecl(constructor, clang::Ctor_Complete);
}

void renameGlobal(llvm::GlobalValue& global, const std::string& symbol) {
  llvm::Module& module = *global.getParent();
  llvm::Comdat* old = const_cast<llvm::Comdat*>(global.getComdat());
  if (old && old->getName() == global.getName()) {
    llvm::Comdat* renamed = module.getOrInsertComdat(symbol);
    renamed->setSelectionKind(old->getSelectionKind());
    for (llvm::GlobalObject* member : llvm::to_vector(old->getUsers())) member->setComdat(renamed);
  }
  global.setName(symbol);
}

/// A static local and its guard hold the function's symbol in their own.
void renameLocals(llvm::Module& module, llvm::StringRef old, llvm::StringRef symbol) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    for (const llvm::StringRef prefix : {"_ZZ", "_ZGVZ"}) {
      llvm::StringRef rest = variable.getName();
      if (rest.consume_front(prefix) && rest.consume_front(old.drop_front(2)) &&
          rest.starts_with("E"))
        renameGlobal(variable, (prefix + symbol.drop_front(2) + rest).str());
    }
  }
}

void useGccSymbols(clang::CompilerInstance& compiler) {
  clang::CodeGenerator& generator = internals::codeGeneratorOf(compiler);
  llvm::Module& module = *generator.GetModule();
  const std::unique_ptr<clang::MangleContext> mangler(
      compiler.getASTContext().createMangleContext());
  std::vector<llvm::GlobalValue*> candidates;
  for (llvm::GlobalValue& global : module.global_values()) {
    // "sr" starts a qualified name in an expression.
    if (!global.hasLocalLinkage() && global.getName().contains("sr")) candidates.push_back(&global);
  }
  for (llvm::GlobalValue* global : candidates) {
    const std::string old = global->getName().str();
    const auto* function =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(generator.GetDeclForMangledName(old));
    // A kernel's stub has the name of the kernel on the GPU.
    if (!function || !function->getPrimaryTemplate() || function->hasAttr<clang::CUDAGlobalAttr>())
      continue;
    const std::string symbol =
        internals::mangleAsGcc(*mangler, variantOf(*function, old, generator));
    if (module.getNamedValue(symbol)) continue;
    renameGlobal(*global, symbol);
    renameLocals(module, old, symbol);
    if (!global->isDeclarationForLinker() && !global->hasLinkOnceLinkage())
      llvm::GlobalAlias::create(old, global)->setVisibility(global->getVisibility());
  }
}

class GccSymbols final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  // The driver asks for it with any argument.
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    return !words.empty();
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    clang::CodeGenOptions& options = compiler.getCodeGenOpts();
    options.ClearASTBeforeBackend = false;
    options.PassBuilderCallbacks.emplace_back(
        [&compiler](llvm::PassBuilder&) { useGccSymbols(compiler); });
    return std::make_unique<clang::ASTConsumer>();
  }
};

}  // namespace
}  // namespace reedcc::abi

reedcc::Action reedcc::makeGccSymbolsAction() { return std::make_unique<abi::GccSymbols>(); }
