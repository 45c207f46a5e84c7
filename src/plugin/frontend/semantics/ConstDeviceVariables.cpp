// With nvcc a const or constexpr device variable is a symbol like any other, in the memory that its
// declaration names. Clang moves it to constant memory, and keeps it from the host.
#include <clang/AST/Attr.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

bool isWrittenOut(const clang::Attr* space) { return space && !space->isImplicit(); }

class ConstDeviceVariables final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        prepare(*member);
    }
    auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !variable->isFileVarDecl() || !holdsConstantData(*variable)) return;
    if (!isWrittenOut(variable->getAttr<clang::CUDAConstantAttr>())) {
      if (!isWrittenOut(variable->getAttr<clang::CUDADeviceAttr>())) return;
      for (clang::VarDecl* each : variable->redecls()) each->dropAttr<clang::CUDAConstantAttr>();
    }
    // The toolkit's headers hold large tables that few kernels read.
    if (!variable->hasInit() || isInSystemHeader(*variable)) return;
    if (!variable->hasAttr<clang::UsedAttr>())
      variable->addAttr(clang::UsedAttr::CreateImplicit(ast));
    ast.CUDADeviceVarODRUsedByHost.insert(variable);
  }

  // Libraries have hundreds of function objects and tags, which the host has no cause to read.
  bool holdsConstantData(const clang::VarDecl& variable) const {
    const clang::CXXRecordDecl* record = variable.getType()->getAsCXXRecordDecl();
    return variable.getType().isConstant(ast) &&
           !(record && record->hasDefinition() && record->isEmpty());
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ConstDeviceVariables)

}  // namespace reedcc
