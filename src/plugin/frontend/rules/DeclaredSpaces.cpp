// To nvcc, declarations that differ only in execution space declare one function, which has the
// spaces of them all; to clang they are overloads. This rule settles each function's space before
// clang compares declarations, and lends it the other side (see Spaces.h).
#include <clang/AST/ASTLambda.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/TemplateDeduction.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/internals/DiagnosticArguments.h"
#include "frontend/internals/SemaState.h"

namespace reedcc {
namespace {

using clang::FunctionDecl;
using Functions = llvm::SmallVector<FunctionDecl*, 4>;

/// The functions and function templates of the same name and scope, kernels aside.
Functions namesakesOf(FunctionDecl& function) {
  Functions namesakes;
  llvm::SmallPtrSet<FunctionDecl*, 8> seen;
  clang::DeclContext* scope = function.getDeclContext()->getRedeclContext();
  if (scope->isFunctionOrMethod()) return namesakes;
  for (clang::NamedDecl* found : scope->lookup(function.getDeclName())) {
    FunctionDecl* other = found->getUnderlyingDecl()->getAsFunction();
    if (!other || other->isImplicit() || other->hasAttr<clang::CUDAGlobalAttr>()) continue;
    // A class's own member hides what a using-declaration brings in from its base.
    if (scope->isRecord() && llvm::isa<clang::UsingShadowDecl>(found)) continue;
    // A using-declaration may bring one in a second time.
    if (seen.insert(other->getCanonicalDecl()).second)
      namesakes.push_back(other->getMostRecentDecl());
  }
  return namesakes;
}

void rewriteEverywhere(FunctionDecl& function, Space space, bool lend) {
  for (FunctionDecl* declaration : function.redecls()) {
    writeSpace(*declaration, space);
    if (lend) lendOtherSide(*declaration);
  }
  if (auto* pattern = function.getDescribedFunctionTemplate()) {
    for (FunctionDecl* instance : pattern->specializations())
      rewriteEverywhere(*instance, space, lend);
  }
}

class DeclaredSpaces final : public Rule {
 public:
  explicit DeclaredSpaces(const Compilation& compilation) : Rule(compilation) {
    errors.intercept(clang::diag::err_deduction_guide_target_attr, [](auto&) { return true; });
    errors.observe(clang::diag::err_cuda_ovl_target,
                   [this](const clang::Diagnostic& error) { befriendLaterKernel(error); });
  }

 private:
  void declareFunction(FunctionDecl& function) override {
    // A deduction guide runs nowhere. Clang has just struck it out if it has a single side.
    if (llvm::isa<clang::CXXDeductionGuideDecl>(function)) {
      if (writtenSpace(function) != Space::Unstated) function.setInvalidDecl(false);
      return writeSpace(function, Space::Unstated);
    }
    if (isKernel(function) || function.isInvalidDecl()) return;
    // Clang wants no space on a function for several CPUs.
    if (function.hasAttr<clang::TargetClonesAttr>()) return writeSpace(function, Space::Unstated);
    if (clang::isLambdaCallOperator(&function)) {
      if (writtenSpace(function) != Space::Unstated) lendOtherSide(function);
      return;
    }
    const Functions namesakes = namesakesOf(function);
    Functions same = namesakes;
    llvm::erase_if(same, [&](FunctionDecl* other) {
      return sema.IsOverload(&function, other, false, /*ConsiderCudaAttrs=*/false);
    });
    const bool specializesMember = !same.empty() && same.front()->getMemberSpecializationInfo();
    if (namesTemplate(function) && !specializesMember) return specialize(function, namesakes);
    if (!same.empty()) {
      redeclare(function, same);
      if (same.size() == 1) keepPrivate(function, *same.front());
      return;
    }
    if (isUnmatchedFriend(function)) return befriend(function, namesakes);
    declareFirst(function);
  }

  void declareFirst(FunctionDecl& function) {
    const bool isUnstated = writtenSpace(function) == Space::Unstated;
    // Clang is about to make these __host__ __device__ itself.
    if ((isUnstated && function.isConstexpr()) || internals::isForcedToBothSides(sema)) return;
    if (isInPrelude()) {
      // The built-ins come in pairs, one for each side, and stay as they are. The standard traits
      // are templates, and an override must match the member that it overrides.
      if ((isUnstated && function.isTemplated()) || function.isCXXClassMember())
        lendOtherSide(function);
      return;
    }
    if (function.isConstexpr() && sema.PP.isMacroDefined("__CUDACC_RELAXED_CONSTEXPR__"))
      writeSpace(function, Space::Both);
    if (!isKnownToClang(function)) lendOtherSide(function);
  }

  void redeclare(FunctionDecl& function, const Functions& same) {
    const Space written = writtenSpace(function);
    for (const FunctionDecl* earlier : same) {
      if (orHost(writtenSpace(*earlier)) == orHost(written)) return copySpace(*earlier, function);
    }
    // Of a pair, one for each side, this pass's own is meant.
    if (same.size() > 1) {
      for (const FunctionDecl* earlier : same) {
        if (written == Space::Both && orHost(statedSpace(*earlier)) == sideOf(ast))
          copySpace(*earlier, function);
      }
      return;
    }
    FunctionDecl& earlier = *same.front();
    const Space before = statedSpace(earlier);
    if (areOverloads(earlier, function)) return rewriteEverywhere(earlier, before, /*lend=*/false);
    warnOfMismatch(earlier, function);
    if ((before | written) != before) rewriteEverywhere(earlier, before | written, /*lend=*/true);
    copySpace(earlier, function);
  }

  /// nvcc lets a device function be defined static after a declaration that isn't.
  void keepPrivate(FunctionDecl& function, const FunctionDecl& earlier) {
    if (function.getStorageClass() != clang::SC_Static || function.isCXXClassMember() ||
        statedSpace(function) != statedSpace(earlier) || statedSpace(function) < Space::Device ||
        !earlier.isExternallyVisible() || isInPrelude())
      return;
    function.setStorageClass(clang::SC_None);
    tokens.atNextToken([this, &function] {
      for (FunctionDecl* declaration : function.redecls()) {
        declaration->addAttr(clang::InternalLinkageAttr::CreateImplicit(ast));
        declaration->invalidateCachedLinkage();
      }
    });
  }

  /// Code written for clang, its own headers above all, has one function for each side.
  bool areOverloads(const FunctionDecl& earlier, const FunctionDecl& function) const {
    const Space before = statedSpace(earlier);
    const Space written = writtenSpace(function);
    if (before == Space::Both || written == Space::Both) return false;
    if (llvm::isa<clang::CXXMethodDecl>(function)) return !function.isOutOfLine();
    const clang::SourceManager& sources = ast.getSourceManager();
    const auto fileOf = [&](const FunctionDecl& declaration) {
      return sources.getFileID(sources.getExpansionLoc(declaration.getLocation()));
    };
    const bool isSystem = isInSystemHeader(earlier) || isInSystemHeader(function);
    if (isInPrelude() || (isSystem && fileOf(earlier) != fileOf(function))) return true;
    const bool isDefinition = tokens.last().isOneOf(clang::tok::l_brace, clang::tok::kw_try);
    if (isDefinition) return earlier.isDefined();
    return before != Space::Unstated && written != Space::Unstated;
  }

  // Clang finds the template only if both are written alike, so any further side is added later.
  void specialize(FunctionDecl& function, const Functions& namesakes) {
    const FunctionDecl* model = findTemplate(function, namesakes);
    if (!model) return;
    const Space merged = statedSpace(*model) | writtenSpace(function);
    warnOfMismatch(*model, function);
    // Clang itself passes on what a template has been lent.
    writeSpace(function, writtenSpace(*model));
    if (model->getPrimaryTemplate()) copySpace(*model, function);
    if (merged != statedSpace(*model))
      tokens.atNextToken([&function, merged] { rewriteEverywhere(function, merged, true); });
  }

  /// Null if clang needs no help. The template arguments aren't known yet, so where deduction
  /// fails this goes by likeness.
  const FunctionDecl* findTemplate(FunctionDecl& function, Functions candidates) {
    llvm::erase_if(candidates, [](auto* other) { return !other->getDescribedFunctionTemplate(); });
    const auto isWrittenAlike = [&](const FunctionDecl* other) {
      return writtenSpace(*other) == writtenSpace(function);
    };
    if (llvm::all_of(candidates, isWrittenAlike)) return nullptr;
    llvm::partition(candidates, isWrittenAlike);
    for (FunctionDecl* candidate : candidates) {
      if (function.getType()->isDependentType()) break;
      clang::sema::TemplateDeductionInfo info(function.getLocation());
      FunctionDecl* instance = nullptr;
      if (sema.DeduceTemplateArguments(candidate->getDescribedFunctionTemplate(), nullptr,
                                       function.getType(), instance,
                                       info) == clang::TemplateDeductionResult::Success)
        return instance;
    }
    const auto alike = llvm::find_if(candidates, [&](const FunctionDecl* other) {
      return other->getNumParams() == function.getNumParams();
    });
    return alike == candidates.end() ? candidates.front() : *alike;
  }

  /// A friend template in a class template is matched only when the class is instantiated.
  static bool isUnmatchedFriend(const FunctionDecl& function) {
    return function.getLexicalDeclContext()->isDependentContext() &&
           function.getFriendObjectKind() && function.getDescribedFunctionTemplate();
  }

  void befriend(FunctionDecl& function, const Functions& namesakes) {
    if (writtenSpace(function) == Space::Unstated && tokens.last().is(clang::tok::semi)) {
      if (namesKernel(function, namesakes))
        return function.addAttr(clang::CUDAGlobalAttr::Create(ast, function.getLocation()));
      if (const FunctionDecl* model = findTemplate(function, namesakes))
        return copySpace(*model, function);
    }
    declareFirst(function);
  }

  /// A kernel that is declared after its friend first meets it when the class is instantiated.
  void befriendLaterKernel(const clang::Diagnostic& error) {
    const FunctionDecl* met = internals::declarationArgument(error, 3).getAsFunction();
    if (sema.inTemplateInstantiation() && isKernel(*met))
      repairs.insertBefore(error.getLocation(), "__attribute__((global))");
  }

  /// Such a friend need not repeat __global__.
  static bool namesKernel(const FunctionDecl& function, const Functions& otherNamesakes) {
    const auto isAlike = [&](const FunctionDecl* other) {
      return other && other->getDescribedFunctionTemplate() &&
             other->getNumParams() == function.getNumParams();
    };
    const auto found =
        function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
    return function.getReturnType()->isVoidType() && llvm::none_of(otherNamesakes, isAlike) &&
           llvm::any_of(found, [&](const clang::NamedDecl* other) {
             return isAlike(other->getAsFunction()) && isKernel(*other->getAsFunction());
           });
  }

  /// Whether this is `template <> f(...)` or `friend f<>(...)`.
  bool namesTemplate(const FunctionDecl& function) const {
    if (function.getDescribedFunctionTemplate()) return false;
    if (const unsigned lists = function.getNumTemplateParameterLists())
      return function.getTemplateParameterList(lists - 1)->empty();
    if (!function.getFriendObjectKind()) return false;
    const auto next = clang::Lexer::findNextToken(function.getNameInfo().getEndLoc(),
                                                  ast.getSourceManager(), ast.getLangOpts());
    return next && next->is(clang::tok::less);
  }

  void warnOfMismatch(const FunctionDecl& earlier, const FunctionDecl& function) {
    const Space before = statedSpace(earlier);
    const Space written = writtenSpace(function);
    if (before == Space::Both || orHost(before) == orHost(written)) return;
    reporter.warn(Warning::RedeclaredSpace, function.getLocation(),
                  {.cause = describe(earlier) + " is redeclared " +
                            (written == Space::Unstated ? "without " + spell(before)
                                                        : "as " + spell(written)),
                   .fix = "write " + spell(before | written) + " on every declaration"});
  }

  /// Clang has declarations of its own for these, and treats them by their spaces.
  static bool isKnownToClang(const FunctionDecl& function) {
    if (!function.getDeclContext()->getRedeclContext()->isTranslationUnit()) return false;
    const clang::IdentifierInfo* name = function.getIdentifier();
    return name ? name->getBuiltinID() != 0 : function.getDeclName().isAnyOperatorNewOrDelete();
  }

  bool isInPrelude() const { return !sema.PP.isMacroDefined("__REEDCC_PRELUDE_READ__"); }
};

}  // namespace

REEDCC_DEFINE_RULE(DeclaredSpaces)

}  // namespace reedcc
