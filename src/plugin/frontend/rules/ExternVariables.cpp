// Without -rdc no other file can define a device variable, so nvcc takes an extern declaration
// that has a size for the definition. Clang refuses the __shared__ ones and leaves the others
// undefined.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/DiagnosticSema.h>

#include "frontend/Rule.h"
#include "frontend/internals/DiagnosticArguments.h"

namespace reedcc {
namespace {

using clang::VarDecl;

class ExternVariables final : public Rule {
 public:
  explicit ExternVariables(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(clang::diag::err_cuda_extern_shared, [this](const clang::Diagnostic& error) {
      internals::declarationArgument(error, 0).addAttr(
          clang::CUDASharedAttr::Create(ast, error.getLocation()));
      return true;
    });
  }

 private:
  void useDeviceVariable(const VarDecl& used) override {
    if (ast.getLangOpts().GPURelocatableDeviceCode || !used.hasExternalStorage() ||
        used.hasDefinition() || !used.getDeclContext()->getRedeclContext()->isFileContext() ||
        isInSystemHeader(used))
      return;
    auto& last = const_cast<VarDecl&>(*used.getMostRecentDecl());
    const clang::QualType type = last.getType();
    // An array with no size, or none above zero, is the launch's dynamic shared memory.
    if (!sema.isCompleteType(last.getLocation(), type) || ast.getTypeSize(type) == 0) return;
    if (!last.hasAttr<clang::CUDASharedAttr>() && type.isConstQualified()) return;
    reporter.warn(Warning::ExternDefined, last.getLocation(),
                  {.cause = "extern variable '" + last.getNameAsString() +
                            "' has no definition, so this file gets one of its own",
                   .fix = last.hasAttr<clang::CUDASharedAttr>()
                              ? "remove 'extern', or the size for dynamic shared memory"
                              : "remove 'extern', or compile with -rdc=true to share it"});
    auto* definition =
        VarDecl::Create(ast, last.getDeclContext(), last.getBeginLoc(), last.getLocation(),
                        last.getIdentifier(), type, last.getTypeSourceInfo(), clang::SC_None);
    definition->setPreviousDecl(&last);
    definition->setAttrs(last.getAttrs());
    // Another file may have the real one. The name must stay that of the device's variable.
    if (!isDevicePass()) {
      const std::string name = clang::ASTNameGenerator(ast).getName(&last);
      definition->addAttr(clang::AsmLabelAttr::CreateImplicit(ast, name));
      definition->addAttr(clang::InternalLinkageAttr::CreateImplicit(ast));
    }
    definition->addAttr(clang::UsedAttr::CreateImplicit(ast));
    compiler.getASTConsumer().HandleTopLevelDecl(clang::DeclGroupRef(definition));
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ExternVariables)

}  // namespace reedcc
