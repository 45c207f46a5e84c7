// The host finds a kernel by its name, which holds the number of any lambda that it runs. Clang
// counts all lambdas of a function, so one that only a single pass sees shifts the others, and the
// wrong kernel is launched. nvcc counts only the extended lambdas, those with __device__ on them.
// This rule also leaves in each closure type what nvcc's lambda traits ask about.
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"

namespace reedcc {
namespace {

// Both lie above clang's own numbers, and the second above the first's.
constexpr unsigned firstExtendedNumber = 1'000;
constexpr unsigned firstPlaceNumber = 1'000'000;

class ExtendedLambdas final : public Rule {
 public:
  using Rule::Rule;

 private:
  void completeClass(clang::CXXRecordDecl& record) override {
    // A type within a lambda may get into a symbol before that lambda ends.
    for (clang::DeclContext* scope = &record; !scope->isFileContext(); scope = scope->getParent())
      if (auto* closure = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
          closure && closure->isLambda() && !closure->isDependentContext())
        number(*closure);
    if (record.isLambda() && !record.isDependentContext() && isExtendedLambda(record) &&
        !isInDeviceCode(record))
      describeToTraits(record, *record.getLambdaCallOperator());
  }

  static bool isExtendedLambda(const clang::CXXRecordDecl& closure) {
    return writtenSpace(*closure.getLambdaCallOperator()) >= Space::Device;
  }

  void number(clang::CXXRecordDecl& closure) {
    if (closure.getLambdaManglingNumber() == 0 || closure.isFromASTFile() ||
        !numbered_.insert(&closure).second)
      return;
    const auto* maker = llvm::dyn_cast<clang::FunctionDecl>(closure.getDeclContext());
    const bool isExtended = isExtendedLambda(closure);
    if (isExtended && maker)
      return renumber(closure, firstExtendedNumber + extendedCounts_[maker]++);
    if (!isExtended && isHiddenFromHost(closure)) return;
    // A C++ file may hold the same inline function, and must then agree on the numbers.
    const clang::SourceManager& sources = ast.getSourceManager();
    const clang::SourceLocation where = sources.getExpansionLoc(closure.getLocation());
    const llvm::StringRef file = llvm::sys::path::filename(sources.getFilename(where));
    const bool isShared = maker ? maker->isInlined() || maker->isTemplateInstantiation()
                                : closure.getLambdaContextDecl() != nullptr;
    if (isExtended || !isShared || file.ends_with(".cu") || file.ends_with(".cuh"))
      renumberByPlace(closure, file, where);
  }

  /// For lambdas that only clang lets a kernel have.
  void renumberByPlace(clang::CXXRecordDecl& closure, llvm::StringRef file,
                       clang::SourceLocation where) {
    const uint64_t place = llvm::xxh3_64bits(file) + ast.getSourceManager().getFileOffset(where);
    unsigned number = firstPlaceNumber + place % 100'000'000;
    // One macro may make several.
    while (!taken_.insert({closure.getDeclContext(), number}).second) ++number;
    renumber(closure, number);
  }

  static void renumber(clang::CXXRecordDecl& closure, unsigned number) {
    clang::CXXRecordDecl::LambdaNumbering numbering = closure.getLambdaNumbering();
    numbering.ManglingNumber = number;
    if (numbering.DeviceManglingNumber != 0) numbering.DeviceManglingNumber = number;
    closure.setLambdaNumbering(numbering);
  }

  /// No launch by the host can name such a lambda, and a debugger shows nvcc's name for it.
  static bool isHiddenFromHost(const clang::Decl& closure) {
    for (const clang::DeclContext* scope = closure.getDeclContext(); scope;
         scope = scope->getParent()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (function &&
          (isKernel(*function) ||
           (writtenSpace(*function) == Space::Device && !function->getParentFunctionOrMethod() &&
            !function->getDeclaredReturnType()->getContainedAutoType())))
        return true;
    }
    return false;
  }

  static bool isInDeviceCode(const clang::Decl& closure) {
    for (const clang::DeclContext* scope = closure.getDeclContext(); scope;
         scope = scope->getParent()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (function &&
          (function->hasAttr<clang::CUDAGlobalAttr>() || writtenSpace(*function) == Space::Device))
        return true;
    }
    return false;
  }

  // The overlay's traits look for these members.
  void describeToTraits(clang::CXXRecordDecl& closure, const clang::CXXMethodDecl& body) {
    if (writtenSpace(body) == Space::Both) return addMember(closure, "__reedcc_host_device_lambda");
    addMember(closure, "__reedcc_device_lambda");
    const auto* type = body.getTypeSourceInfo()->getType()->castAs<clang::FunctionProtoType>();
    if (!type->getReturnType()->getContainedAutoType() && !closure.isGenericLambda() &&
        type->hasTrailingReturn())
      addMember(closure, "__reedcc_typed_device_lambda");
  }

  void addMember(clang::CXXRecordDecl& closure, llvm::StringRef name) {
    const clang::SourceLocation where = closure.getLocation();
    auto* alias =
        clang::TypedefDecl::Create(ast, &closure, where, where, &ast.Idents.get(name),
                                   ast.getTrivialTypeSourceInfo(ast.getCanonicalTagType(&closure)));
    alias->setAccess(clang::AS_public);
    alias->setImplicit();
    closure.addDecl(alias);
  }

  llvm::DenseSet<const clang::CXXRecordDecl*> numbered_;
  llvm::DenseMap<const clang::FunctionDecl*, unsigned> extendedCounts_;
  llvm::DenseSet<std::pair<const clang::DeclContext*, unsigned>> taken_;
};

}  // namespace

REEDCC_DEFINE_RULE(ExtendedLambdas)

}  // namespace reedcc
