// GCC initializes a file's variables in the order of the source, inline ones too, and the
// instances of templates after them. Clang runs inline variables and instances first. Variables of
// one init_priority it keeps in order, so all get the priority that they have anyway.
#include <clang/AST/Attr.h>

#include "frontend/Rule.h"

namespace reedcc {
namespace {

constexpr unsigned defaultPriority = 65535;

class InitializationOrder final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (isDevicePass() || declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(
            declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
        prepare(*member);
    }
    auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !variable->isFileVarDecl() || !variable->hasInit() ||
        variable->getTLSKind() != clang::VarDecl::TLS_None ||
        variable->hasAttr<clang::InitPriorityAttr>() || !runsCode(*variable))
      return;
    variable->addAttr(clang::InitPriorityAttr::CreateImplicit(ast, defaultPriority));
    // The order is that of emission, which clang puts off for a variable that may go unused.
    if (!clang::isTemplateInstantiation(variable->getTemplateSpecializationKind()) &&
        !ast.DeclMustBeEmitted(variable))
      variable->addAttr(clang::UsedAttr::CreateImplicit(ast));
  }

  bool runsCode(const clang::VarDecl& variable) const {
    if (variable.needsDestruction(ast)) return true;
    return !variable.hasConstantInitialization() &&
           !variable.getInit()->isConstantInitializer(ast, variable.getType()->isReferenceType());
  }
};

}  // namespace

REEDCC_DEFINE_RULE(InitializationOrder)

}  // namespace reedcc
