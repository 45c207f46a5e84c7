// For `reedcc abi check`: writes down the layout of every type, kernel parameter and device
// variable that is declared outside system headers.
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

#include "frontend/Actions.h"
#include "frontend/abi/LayoutTable.h"

namespace reedcc::abi {
namespace {

class Survey {
 public:
  Survey(clang::Sema& sema, LayoutTable& table) : sema_(sema), table_(table) {}

  void visitScope(const clang::DeclContext& scope) {
    // Only reedcc's prelude is precompiled, and nothing of it need be loaded.
    for (const clang::Decl* declaration : scope.noload_decls()) {
      const clang::SourceLocation location = declaration->getLocation();
      if (declaration->isImplicit() || location.isInvalid()) continue;
      const clang::SourceManager& sources = sema_.getSourceManager();
      if (!sources.isInSystemHeader(sources.getExpansionLoc(location))) visit(*declaration);
    }
  }

  // Last, because completing other types instantiates more of them.
  void visitTemplates() {
    for (size_t index = 0; index < templates_.size(); ++index) {
      const clang::ClassTemplateDecl& pattern = *templates_[index];
      const std::vector<const clang::CXXRecordDecl*> uses(pattern.spec_begin(), pattern.spec_end());
      bool used = false;
      for (const clang::CXXRecordDecl* use : uses) {
        if (!use->getDefinition()) continue;
        used = true;
        visitTag(*use);
      }
      if (!used) table_.addWithoutLayout(pattern, "nothing instantiates this template");
    }
  }

 private:
  void visit(const clang::Decl& declaration) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      visitScope(llvm::cast<clang::DeclContext>(declaration));
    } else if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) {
      visitTag(*tag);
    } else if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration)) {
      visitAlias(*alias);
    } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      visitFunction(*function);
    } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      if (!isDeviceVariable(*variable) || !isNew(*variable)) return;
      complete(variable->getType(), *variable);
      table_.addVariable(*variable->getMostRecentDecl());
    } else if (const auto* types = llvm::dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
      if (isNew(*types)) templates_.push_back(types);
    } else if (const auto* kernels = llvm::dyn_cast<clang::FunctionTemplateDecl>(&declaration)) {
      if (!kernels->getTemplatedDecl()->hasAttr<clang::CUDAGlobalAttr>() || !isNew(*kernels))
        return;
      for (const clang::FunctionDecl* use : kernels->specializations()) visitFunction(*use);
      if (kernels->specializations().empty()) {
        table_.addWithoutLayout(*kernels, "nothing instantiates this kernel template");
      }
    }
  }

  void visitTag(const clang::TagDecl& tag) {
    if (tag.isTemplated() || !isNew(tag)) return;
    const clang::TagDecl* definition = tag.getDefinition();
    if (definition) visitScope(*definition);
    // A type with no name is examined as part of what contains it.
    if (!tag.hasNameForLinkage()) return;
    if (hasLayout(sema_.Context.getCanonicalTagType(&tag))) {
      table_.addType(definition ? *definition : tag);
    } else if (!tag.getDeclContext()->isRecord()) {
      table_.addWithoutLayout(tag, "it is declared but not defined");
    }
  }

  void visitAlias(const clang::TypedefNameDecl& alias) {
    const clang::QualType type = alias.getUnderlyingType();
    if (!alias.getDeclContext()->getRedeclContext()->isFileContext() || !isNew(alias)) return;
    if (type->isReferenceType() || type->isFunctionType() || type->isVoidType()) return;
    if (const clang::TagDecl* tag = type->getAsTagDecl()) {
      // `typedef struct {...} Name` and `typedef struct Name Name` declare a single type.
      if (tag->getTypedefNameForAnonDecl() == &alias) return;
      if (tag->getDeclName() == alias.getDeclName() &&
          tag->getDeclContext()->Equals(alias.getDeclContext())) {
        return;
      }
    }
    if (complete(type, alias)) {
      table_.addAlias(alias);
    } else {
      table_.addWithoutLayout(alias, "it names an incomplete type");
    }
  }

  void visitFunction(const clang::FunctionDecl& function) {
    if (!function.hasAttr<clang::CUDAGlobalAttr>() || !isNew(function)) return;
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      const clang::QualType type = parameter->getType();
      complete(type->isPointerOrReferenceType() ? type->getPointeeType() : type, *parameter);
    }
    table_.addKernel(function);
  }

  // Instantiates a template that the source only names. Should that fail, the source is not wrong.
  bool complete(clang::QualType type, const clang::Decl& user) {
    clang::DiagnosticsEngine& diagnostics = sema_.getDiagnostics();
    const bool suppressed = diagnostics.getSuppressAllDiagnostics();
    diagnostics.setSuppressAllDiagnostics(true);
    const bool completed = sema_.isCompleteType(user.getLocation(), type);
    diagnostics.setSuppressAllDiagnostics(suppressed);
    return completed && hasLayout(type);
  }

  bool isNew(const clang::Decl& declaration) {
    return seen_.insert(declaration.getCanonicalDecl()).second;
  }

  clang::Sema& sema_;
  LayoutTable& table_;
  llvm::DenseSet<const clang::Decl*> seen_;
  std::vector<const clang::ClassTemplateDecl*> templates_;
};

class Surveyor final : public clang::SemaConsumer {
 public:
  explicit Surveyor(std::string path) : path_(std::move(path)) {}

  void InitializeSema(clang::Sema& sema) override { sema_ = &sema; }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    LayoutTable table(context);
    Survey survey(*sema_, table);
    survey.visitScope(*context.getTranslationUnitDecl());
    survey.visitTemplates();
    table.write(path_);
  }

 private:
  std::string path_;
  clang::Sema* sema_ = nullptr;
};

class SurveyTypes final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  // Returning false leaves the action out.
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    if (!words.empty()) path_ = words.back();
    return !path_.empty();
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<Surveyor>(path_);
  }

  std::string path_;
};

}  // namespace
}  // namespace reedcc::abi

reedcc::Action reedcc::makeSurveyAction() { return std::make_unique<abi::SurveyTypes>(); }
