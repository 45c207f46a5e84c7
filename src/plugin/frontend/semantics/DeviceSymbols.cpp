// With nvcc the host can reach any __device__ or __constant__ variable by its symbol. Clang keeps a
// static one only if the device compilation sees host code use it, which it cannot under
// #ifndef __CUDA_ARCH__. A const one it never keeps, and moves to constant memory.
#include <clang/AST/Attr.h>

#include <clang/AST/ASTConsumer.h>
#include <map>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

template <class Space>
bool isDeclaredIn(const clang::VarDecl& variable) {
  const auto* space = variable.getAttr<Space>();
  return space && !space->isImplicit();
}

class DeviceSymbols final : public Rule {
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
    if (holdsConstantData(*variable) && !isDeclaredIn<clang::CUDAConstantAttr>(*variable)) {
      for (clang::VarDecl* each : variable->redecls()) each->dropAttr<clang::CUDAConstantAttr>();
    }
    if (variable->hasExternalStorage()) {
      // Clang would register such a definition only if host code had used it already.
      if (variable->hasInit()) ast.CUDADeviceVarODRUsedByHost.insert(variable);
      return;
    }
    if (!variable->hasAttr<clang::UsedAttr>()) {
      if (!mustBeKept(*variable)) return;
      variable->addAttr(clang::UsedAttr::CreateImplicit(ast));
    }
    ast.CUDADeviceVarODRUsedByHost.insert(variable);
  }

  // Clang would emit these in the order of their addresses in its own memory, so each build would
  // lay them out differently.
  void finishFile() override {
    if (!isDevicePass()) return;
    std::multimap<std::string, clang::VarDecl*> byName;
    for (const clang::VarDecl* used : ast.CUDADeviceVarODRUsedByHost) {
      auto* variable = const_cast<clang::VarDecl*>(used->getDefinition());
      if (!variable || !isEmittedLate(*variable)) continue;
      std::string name;
      llvm::raw_string_ostream text(name);
      variable->getNameForDiagnostic(text, ast.getPrintingPolicy(), /*Qualified=*/true);
      variable->addAttr(clang::UsedAttr::CreateImplicit(ast));
      byName.emplace(name, variable);
    }
    for (clang::VarDecl* variable : llvm::make_second_range(byName))
      compiler.getASTConsumer().HandleInterestingDecl(clang::DeclGroupRef(variable));
  }

  static bool isEmittedLate(const clang::VarDecl& variable) {
    const clang::TemplateSpecializationKind kind = variable.getTemplateSpecializationKind();
    return !variable.hasAttr<clang::UsedAttr>() &&
           !clang::isTemplateExplicitInstantiationOrSpecialization(kind) &&
           (kind == clang::TSK_ImplicitInstantiation || variable.isInline() ||
            !variable.isExternallyVisible());
  }

  static bool isDeviceVariable(const clang::VarDecl& variable) {
    return (isDeclaredIn<clang::CUDADeviceAttr>(variable) ||
            isDeclaredIn<clang::CUDAConstantAttr>(variable)) &&
           variable.isFileVarDecl() && !variable.isInvalidDecl() && !variable.isTemplated() &&
           !variable.hasAttr<clang::CUDASharedAttr>();
  }

  // The toolkit's headers hold large tables that few kernels read.
  bool mustBeKept(const clang::VarDecl& variable) const {
    if (isInSystemHeader(variable)) return false;
    if (!variable.getType().isConstant(ast)) return ast.mayExternalize(&variable);
    return holdsConstantData(variable) && variable.hasInit();
  }

  // Libraries have hundreds of function objects and tags, which the host has no cause to read.
  bool holdsConstantData(const clang::VarDecl& variable) const {
    const clang::CXXRecordDecl* record = variable.getType()->getAsCXXRecordDecl();
    return variable.getType().isConstant(ast) &&
           !(record && record->hasDefinition() && record->isEmpty());
  }
};

}  // namespace

REEDCC_DEFINE_RULE(DeviceSymbols)

}  // namespace reedcc
