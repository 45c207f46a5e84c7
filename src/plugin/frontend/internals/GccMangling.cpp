// Clang's mangler does as g++ does if a name is written typeof(Class)::value, or unqualified. So
// the signature's names are given such qualifiers while it runs.
#include "frontend/internals/GccMangling.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>

#include "frontend/internals/PrivateMember.h"

namespace reedcc::internals {

using DependentQualifier = MemberKey<struct DependentQualifierTag>;
using OverloadQualifier = MemberKey<struct OverloadQualifierTag>;
template struct ExposeMember<DependentQualifier, &clang::DependentScopeDeclRefExpr::QualifierLoc>;
template struct ExposeMember<OverloadQualifier, &clang::OverloadExpr::QualifierLoc>;

namespace {

using Qualifier = clang::NestedNameSpecifierLoc;

Qualifier& qualifierOf(clang::DependentScopeDeclRefExpr& name) {
  return name.*privateMember(DependentQualifier());
}

Qualifier& qualifierOf(clang::OverloadExpr& name) {
  return name.*privateMember(OverloadQualifier());
}

class Requalifier final : public clang::DynamicRecursiveASTVisitor {
 public:
  Requalifier(const clang::ASTContext& ast, clang::QualType signature) : ast_(ast) {
    TraverseType(signature, true);
    swap();
  }
  ~Requalifier() override { swap(); }

 private:
  // The mangler sees canonical types, whose expressions may be another declaration's.
  bool TraverseType(clang::QualType type, bool) override {
    if (type.isNull() || !type->isDependentType()) return true;
    const clang::Type* canonical = type.getCanonicalType().getTypePtr();
    return !seen_.insert(canonical).second ||
           clang::DynamicRecursiveASTVisitor::TraverseType({canonical, 0}, true);
  }

  bool TraverseTypeLoc(clang::TypeLoc type, bool) override {
    return type.isNull() || TraverseType(type.getType(), true);
  }

  bool VisitDependentScopeDeclRefExpr(clang::DependentScopeDeclRefExpr* name) override {
    if (name->getQualifier().getKind() != clang::NestedNameSpecifier::Kind::Type) return true;
    const clang::QualType scope =
        ast_.getTypeOfType({name->getQualifier().getAsType(), 0}, clang::TypeOfKind::Qualified);
    others_[&qualifierOf(*name)] = {clang::NestedNameSpecifier(scope.getTypePtr()), nullptr};
    return true;
  }

  bool VisitUnresolvedLookupExpr(clang::UnresolvedLookupExpr* name) override {
    if (name->getQualifier().getKind() != clang::NestedNameSpecifier::Kind::Type)
      others_[&qualifierOf(*name)] = {};
    return true;
  }

  void swap() {
    for (auto& [qualifier, other] : others_) std::swap(*qualifier, other);
  }

  const clang::ASTContext& ast_;
  llvm::DenseSet<const clang::Type*> seen_;
  llvm::DenseMap<Qualifier*, Qualifier> others_;
};

}  // namespace

std::string mangleAsGcc(clang::MangleContext& mangler, clang::GlobalDecl function) {
  const clang::FunctionTemplateDecl* pattern =
      function.getDecl()->getAsFunction()->getPrimaryTemplate();
  const Requalifier requalified(mangler.getASTContext(), pattern->getTemplatedDecl()->getType());
  std::string symbol;
  llvm::raw_string_ostream stream(symbol);
  mangler.mangleName(function, stream);
  return symbol;
}

}  // namespace reedcc::internals
