// The host can read and write any __device__ or __constant__ variable. clang keeps a static one
// only if the device pass sees host code use it, which it cannot under #ifndef __CUDA_ARCH__.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace reedcc {
namespace {

class KeepStaticVariables final : public clang::ASTConsumer {
 public:
  explicit KeepStaticVariables(clang::CompilerInstance& compiler) : compiler_(compiler) {}

 private:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) visit(*declaration);
    return true;
  }

  void visit(clang::Decl& declaration) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        visit(*member);
    }
    auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !isDeviceVariable(*variable)) return;
    clang::ASTContext& context = compiler_.getASTContext();
    // The toolkit's headers hold large tables that few kernels read.
    const bool hostMayWrite =
        context.mayExternalize(variable) && !variable->getType().isConstant(context) &&
        !compiler_.getSourceManager().isInSystemHeader(variable->getLocation());
    if (!hostMayWrite && !variable->hasAttr<clang::UsedAttr>()) return;
    markUsed(*variable);
    context.CUDADeviceVarODRUsedByHost.insert(variable);
  }

  bool isDeviceVariable(const clang::VarDecl& variable) const {
    const auto written = [](const clang::Attr* mark) { return mark && !mark->isImplicit(); };
    return (written(variable.getAttr<clang::CUDADeviceAttr>()) ||
            written(variable.getAttr<clang::CUDAConstantAttr>())) &&
           variable.isFileVarDecl() && !variable.isInvalidDecl() && !variable.isTemplated() &&
           !variable.hasAttr<clang::CUDASharedAttr>() && !variable.hasExternalStorage();
  }

  void markUsed(clang::VarDecl& variable) const {
    if (!variable.hasAttr<clang::UsedAttr>())
      variable.addAttr(clang::UsedAttr::CreateImplicit(compiler_.getASTContext()));
  }

  clang::CompilerInstance& compiler_;
};

class StaticDeviceVariables final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<KeepStaticVariables>(compiler);
  }
};

const clang::FrontendPluginRegistry::Add<StaticDeviceVariables> registerStaticDeviceVariables(
    "reedcc_static_device_variables", "keep static device variables within the host's reach");

}  // namespace
}  // namespace reedcc
