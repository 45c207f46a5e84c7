// nvcc ignores the execution space of a defaulted function, and wants an override to have the
// space of the function it overrides. Clang would take such a function for a new one, so that
// virtual calls never reach it.
#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

using clang::CXXMethodDecl;

class MemberSpaces final : public Rule {
 public:
  using Rule::Rule;

 private:
  void completeClass(clang::CXXRecordDecl& record) override {
    const bool mayOverride =
        record.isPolymorphic() && record.getNumBases() > 0 && !record.isDependentContext();
    for (CXXMethodDecl* method : record.methods()) {
      if (method->isExplicitlyDefaulted() && !method->isVirtual()) openToBothSides(*method);
      if (mayOverride && !method->isImplicit() && !llvm::isa<clang::CXXDestructorDecl>(method))
        checkOverride(*method, record);
    }
  }

  void openToBothSides(CXXMethodDecl& method) {
    const Space written = writtenSpace(method);
    if (written != Space::Unstated && !method.getInstantiatedFromMemberFunction()) {
      reporter.warn(Warning::SpaceOnDefaulted, method.getLocation(),
                    {.cause = spell(written) + " has no effect on a defaulted function",
                     .fix = "leave it out"});
    }
    lendMissingSides(method);
  }

  void checkOverride(CXXMethodDecl& method, const clang::CXXRecordDecl& record) {
    // Constexpr functions serve both sides, whatever is written.
    if (method.isConstexpr()) return;
    const CXXMethodDecl* mismatched = nullptr;
    const bool isUnmatched = record.forallBases([&](const clang::CXXRecordDecl* base) {
      for (clang::NamedDecl* found : base->lookup(method.getDeclName())) {
        auto* other = llvm::dyn_cast<CXXMethodDecl>(found);
        if (!other || !other->isVirtual() || sema.IsOverride(&method, other, false, false))
          continue;
        if (other->isConstexpr() || orHost(writtenSpace(*other)) == orHost(writtenSpace(method)))
          return false;
        mismatched = other;
      }
      return true;
    });
    if (!isUnmatched || !mismatched) return;
    reporter.refuse(method.getLocation(),
                    {.cause = "execution space mismatch: " + describe(method) + " overrides " +
                              describe(*mismatched),
                     .fix = "declare it " + spell(writtenSpace(*mismatched))});
  }
};

}  // namespace

REEDCC_DEFINE_RULE(MemberSpaces)

}  // namespace reedcc
