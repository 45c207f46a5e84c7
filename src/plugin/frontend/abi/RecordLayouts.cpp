// Each pass writes down the layouts of its kernel parameters and device variables, because
// neither can see what the other makes of them. The driver compares the files.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/TimeProfiler.h>

#include "frontend/Actions.h"
#include "frontend/abi/LayoutTable.h"

namespace reedcc::abi {
namespace {

class Recorder final : public clang::ASTConsumer {
 public:
  // With no path, the pass makes a precompiled header.
  explicit Recorder(std::string path) : path_(std::move(path)) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) collect(*declaration);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    collect(*variable);
  }

  // A precompiled header announces only what happens to be loaded; its index lists everything.
  void HandleInterestingDecl(clang::DeclGroupRef) override {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    const llvm::TimeTraceScope timer("RecordLayouts");
    if (path_.empty()) return leaveIndex(context);
    for (int layer = 0; const clang::Decl* index = findIndex(context, layer); ++layer) {
      for (clang::Expr* entry : index->getAttr<clang::AnnotateAttr>()->args()) {
        found_.insert(llvm::cast<clang::DeclRefExpr>(entry)->getDecl());
      }
    }
    LayoutTable table(context);
    for (const clang::ValueDecl* declaration : found_) {
      if (const auto* kernel = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
        table.addKernel(*kernel);
      } else {
        table.addVariable(*llvm::cast<clang::VarDecl>(declaration));
      }
    }
    table.write(path_);
  }

 private:
  void collect(clang::Decl& declaration) {
    if (declaration.isInvalidDecl()) return;
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration).noload_decls()) {
        collect(*inner);
      }
    } else if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->hasAttr<clang::CUDAGlobalAttr>() && !function->isTemplated()) {
        if (function->doesThisDeclarationHaveABody()) found_.insert(function);
      }
    } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      if (isDeviceVariable(*variable) && !isLibraryConstant(*variable)) found_.insert(variable);
    }
  }

  // The built-in indices and CCCL's hundreds of function objects: the host never writes them.
  static bool isLibraryConstant(const clang::VarDecl& variable) {
    const clang::ASTContext& context = variable.getASTContext();
    return variable.getType().isConstant(context) &&
           context.getSourceManager().isInSystemHeader(variable.getLocation());
  }

  static clang::IdentifierInfo* indexName(clang::ASTContext& context, int layer) {
    return &context.Idents.get("__reedcc_layout_index_" + std::to_string(layer));
  }

  static const clang::Decl* findIndex(clang::ASTContext& context, int layer) {
    const auto matches = context.getTranslationUnitDecl()->lookup(indexName(context, layer));
    return matches.empty() ? nullptr : matches.front();
  }

  // The index is a declaration that refers to what was found, so that a later pass loads just
  // those by looking up one name.
  void leaveIndex(clang::ASTContext& context) {
    if (found_.empty()) return;
    int layer = 0;
    while (findIndex(context, layer)) ++layer;
    std::vector<clang::Expr*> entries;
    for (clang::ValueDecl* declaration : found_) {
      entries.push_back(clang::DeclRefExpr::Create(
          context, {}, {}, declaration, false, clang::SourceLocation(),
          declaration->getType().getNonReferenceType(), clang::VK_LValue));
    }
    clang::TranslationUnitDecl* unit = context.getTranslationUnitDecl();
    auto* index = clang::TypedefDecl::Create(context, unit, {}, {}, indexName(context, layer),
                                             context.getTrivialTypeSourceInfo(context.IntTy));
    index->setImplicit();
    index->addAttr(
        clang::AnnotateAttr::CreateImplicit(context, "reedcc", entries.data(), entries.size()));
    unit->addDecl(index);
  }

  std::string path_;
  llvm::SetVector<clang::ValueDecl*> found_;
};

class RecordLayouts final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  // Returning false leaves the action out.
  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>& words) override {
    if (compiler.getFrontendOpts().ProgramAction == clang::frontend::GeneratePCH) {
      return compiler.getLangOpts().CUDA;
    }
    if (!words.empty()) path_ = words.back();
    return !path_.empty();
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<Recorder>(path_);
  }

  std::string path_;
};

}  // namespace
}  // namespace reedcc::abi

reedcc::Action reedcc::makeLayoutsAction() { return std::make_unique<abi::RecordLayouts>(); }
