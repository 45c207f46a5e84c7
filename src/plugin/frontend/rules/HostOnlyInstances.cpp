// An explicit instantiation emits all members of a class, and clang takes the constexpr and
// implicit ones for both sides'. On the GPU they would miss the host functions that they call, so
// there they are emitted only if device code uses them.
#include <clang/AST/DeclTemplate.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

constexpr auto explicitly = clang::TSK_ExplicitInstantiationDefinition;

class HostOnlyInstances final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepare(clang::Decl& declaration) override {
    if (!isDevicePass()) return;
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      // It is inline, so any file whose device code needs it can make it.
      if (function->getTemplateSpecializationKind() == explicitly && function->isInlined() &&
          !isForGpu(function))
        setSpecializationKind(*function, clang::TSK_ImplicitInstantiation);
    } else if (auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration)) {
      if (record->getTemplateSpecializationKind() != explicitly || !record->hasDefinition()) return;
      // This is for its virtual table, which is made at the end of the file.
      if (record->isDynamicClass() && llvm::none_of(record->methods(), isForGpu))
        record->setTemplateSpecializationKind(clang::TSK_ImplicitInstantiation);
      prepareMembers(*record);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      prepareMembers(llvm::cast<clang::DeclContext>(declaration));
    }
  }

  void prepareMembers(clang::DeclContext& scope) {
    for (clang::Decl* member : scope.noload_decls()) {
      if (!llvm::isa<clang::FunctionDecl>(member)) prepare(*member);
    }
  }

  static bool isForGpu(const clang::FunctionDecl* function) {
    return isKernel(*function) || writtenSpace(*function) >= Space::Device;
  }
};

}  // namespace

REEDCC_DEFINE_RULE(HostOnlyInstances)

}  // namespace reedcc
