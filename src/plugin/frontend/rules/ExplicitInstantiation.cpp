// nvcc lets an explicit instantiation leave out or change its template's execution space, and
// lets it produce a __host__ __device__ function that only one side can run.
#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/internals/InstantiationHook.h"

namespace reedcc {
namespace {

namespace tok = clang::tok;
using clang::FunctionDecl;

class ExplicitInstantiation final : public Rule {
 public:
  explicit ExplicitInstantiation(const Compilation& compilation) : Rule(compilation) {
    tokens.watch(tok::kw_template, [this](TokenWindow& window) { readDeclaration(window); });
    tokens.watch(tok::semi, [this](TokenWindow&) {
      if (written_) tokens.atNextToken([this] { endDeclaration(); });
    });
  }

 private:
  void readDeclaration(TokenWindow& window) {
    if (!tokens.last().isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::kw_extern) ||
        tokens.characterAfter(window[0]) == '<' || window[1].is(tok::less))
      return;
    Space space = Space::Unstated;
    for (size_t index = 1; !window[index].isOneOf(tok::semi, tok::eof); ++index) {
      if (window[index].isNot(tok::kw___attribute) || window[index + 3].isNot(tok::identifier))
        continue;
      const llvm::StringRef name = window[index + 3].getIdentifierInfo()->getName();
      if (name == "global") return;
      if (name == "host") space = space | Space::Host;
      if (name == "device") space = space | Space::Device;
    }
    written_ = space;
  }

  // Right after deduction, clang drops a candidate whose written space is another.
  void endDeduction(clang::FunctionTemplateDecl& candidate) override {
    if (!written_ || internals::synthesisDepth(sema) > 1) return;
    restoreSpaces();
    const FunctionDecl& pattern = *candidate.getTemplatedDecl();
    if (pattern.hasAttr<clang::CUDAGlobalAttr>() ||
        orHost(writtenSpace(pattern)) == orHost(*written_))
      return;
    // Of overloads on execution space, the one that is written alike is meant.
    for (clang::NamedDecl* other :
         candidate.getDeclContext()->getRedeclContext()->lookup(candidate.getDeclName())) {
      FunctionDecl* twin = other->getAsFunction();
      if (twin && orHost(writtenSpace(*twin)) == orHost(*written_) &&
          !sema.IsOverload(candidate.getTemplatedDecl(), twin, false, false))
        return;
    }
    for (FunctionDecl* instance : candidate.specializations()) {
      if (instance->getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization) continue;
      writeSpace(*instance, *written_);
      disguised_.push_back(instance);
    }
  }

  void restoreSpaces() {
    for (FunctionDecl* instance : std::exchange(disguised_, {}))
      copySpace(*instance->getPrimaryTemplate()->getTemplatedDecl(), *instance);
  }

  void endDeclaration() {
    restoreSpaces();
    written_.reset();
  }

  // In a function that is sure to be emitted, clang refuses a call to the other side at once.
  void beginInstantiation(FunctionDecl& function) override {
    if (function.getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDefinition)
      return;
    restoreSpaces();
    if (statedSpace(function) != Space::Both) return;
    setSpecializationKind(function, clang::TSK_ImplicitInstantiation);
    demoted_.insert(&function);
  }

  void endInstantiation(FunctionDecl& function) override {
    if (demoted_.erase(&function))
      setSpecializationKind(function, clang::TSK_ExplicitInstantiationDefinition);
  }

  void handOver(clang::Decl& declaration) override {
    auto* function = llvm::dyn_cast<FunctionDecl>(&declaration);
    if (!function) return;
    if (llvm::is_contained(disguised_, function)) restoreSpaces();
    endInstantiation(*function);
  }

  /// The space that the explicit instantiation being parsed is written with.
  std::optional<Space> written_;
  std::vector<FunctionDecl*> disguised_;
  llvm::SmallPtrSet<FunctionDecl*, 4> demoted_;
};

}  // namespace

REEDCC_DEFINE_RULE(ExplicitInstantiation)

}  // namespace reedcc
