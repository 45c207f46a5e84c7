// The host can read and write any __device__ or __constant__ variable. clang keeps a static one
// only if the device pass sees host code use it, which it cannot under #ifndef __CUDA_ARCH__.
#include <clang/AST/Attr.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

class StaticDeviceVariables final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        prepare(*member);
    }
    auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !isDeviceVariable(*variable)) return;
    // The toolkit's headers hold large tables that few kernels read.
    const bool hostMayWrite = ast.mayExternalize(variable) &&
                              !variable->getType().isConstant(ast) && !isInSystemHeader(*variable);
    if (!variable->hasAttr<clang::UsedAttr>()) {
      if (!hostMayWrite) return;
      variable->addAttr(clang::UsedAttr::CreateImplicit(ast));
    }
    ast.CUDADeviceVarODRUsedByHost.insert(variable);
  }

  static bool isDeviceVariable(const clang::VarDecl& variable) {
    const auto written = [](const clang::Attr* mark) { return mark && !mark->isImplicit(); };
    return (written(variable.getAttr<clang::CUDADeviceAttr>()) ||
            written(variable.getAttr<clang::CUDAConstantAttr>())) &&
           variable.isFileVarDecl() && !variable.isInvalidDecl() && !variable.isTemplated() &&
           !variable.hasAttr<clang::CUDASharedAttr>() && !variable.hasExternalStorage();
  }
};

}  // namespace

REEDCC_DEFINE_RULE(StaticDeviceVariables)

}  // namespace reedcc
