#include "frontend/cache/EarlyInstantiation.h"

#include <clang/AST/DeclFriend.h>
#include <clang/Serialization/ASTReader.h>

#include <set>

#include "frontend/internals/LookupLog.h"

namespace reedcc::cache {
namespace {

using clang::DeclContext;

void collectNamespaces(DeclContext& scope, llvm::SetVector<DeclContext*>& found) {
  if (scope.isFileContext()) found.insert(scope.getPrimaryContext());
  for (clang::Decl* member : scope.noload_decls())
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(member))
      collectNamespaces(*llvm::cast<DeclContext>(member), found);
}

/// As by `template <class T> operator T()`.
bool convertsToAnyType(const clang::CXXRecordDecl& record) {
  return llvm::any_of(
      llvm::make_range(record.conversion_begin(), record.conversion_end()),
      [](const clang::NamedDecl* found) {
        const auto* conversion = llvm::dyn_cast_or_null<clang::CXXConversionDecl>(
            found->getUnderlyingDecl()->getAsFunction());
        if (!conversion || !conversion->getDescribedFunctionTemplate()) return false;
        const clang::QualType to =
            conversion->getConversionType().getNonReferenceType().getCanonicalType();
        const auto* instance = to->getAs<clang::TemplateSpecializationType>();
        return !instance || instance->getTemplateName().isDependent();
      });
}

/// Argument-dependent lookup asks each associated namespace in turn, so a run of lookups of one
/// name holds all those of one call.
class LookupRuns {
 public:
  void add(const DeclContext& scope, clang::DeclarationName name) {
    if (name != name_) endRun();
    name_ = name;
    if (!llvm::is_contained(run_, &scope)) run_.push_back(&scope);
  }

  std::string describe(clang::ASTContext& ast) {
    endRun();
    llvm::DenseSet<const DeclContext*> converting;
    // The list grows as conversions are loaded.
    for (size_t index = 0; index < ast.getTypes().size(); ++index) {
      const auto* type = llvm::dyn_cast<clang::RecordType>(ast.getTypes()[index]);
      const auto* record = type ? llvm::dyn_cast<clang::CXXRecordDecl>(type->getDecl()) : nullptr;
      if (!record || !record->isCompleteDefinition() || !convertsToAnyType(*record)) continue;
      const DeclContext* scope = record->getEnclosingNamespaceContext();
      while (scope->isInlineNamespace()) scope = scope->getParent()->getEnclosingNamespaceContext();
      converting.insert(scope);
    }
    std::set<std::string> entries;
    for (const auto& [name, run] : runs_) {
      const bool converts = llvm::any_of(run, [&](auto* one) { return converting.contains(one); });
      for (const DeclContext* scope : run) {
        entries.insert(lookupEntry(*scope, name, false));
        if (converts && name.getCXXOverloadedOperator())
          entries.insert(lookupEntry(*scope, name, true));
      }
    }
    return llvm::join(entries, "\n");
  }

 private:
  void endRun() {
    if (!run_.empty()) runs_.emplace(name_, std::exchange(run_, {}));
  }

  clang::DeclarationName name_;
  std::vector<const DeclContext*> run_;
  std::set<std::pair<clang::DeclarationName, std::vector<const DeclContext*>>> runs_;
};

}  // namespace

std::string lookupEntry(const DeclContext& scope, clang::DeclarationName name,
                        bool withAnyConversion) {
  std::string entry = name.getAsString() + (withAnyConversion ? " !" : "");
  for (const DeclContext* outer = &scope; outer; outer = outer->getParent())
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(outer))
      entry += " " + space->getName().str();
  return entry;
}

bool hasDynamicInitialization(const clang::VarDecl& variable) {
  return variable.needsDestruction(variable.getASTContext()) ||
         (variable.hasInit() && !variable.hasConstantInitialization() &&
          !variable.getInit()->isConstantInitializer(variable.getASTContext(),
                                                     variable.getType()->isReferenceType()));
}

bool definitionMatters(const clang::FunctionDecl& function) {
  return function.isConstexpr() || function.getDeclaredReturnType()->getContainedAutoType();
}

std::vector<const clang::FunctionDecl*> redeclaredFriends(const clang::TagDecl& tag) {
  std::vector<const clang::FunctionDecl*> functions;
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&tag);
  if (!record || !record->hasDefinition()) return functions;
  for (const clang::FriendDecl* entry : record->friends())
    if (const clang::NamedDecl* named = entry->getFriendDecl();
        named && named->getAsFunction() && named->getAsFunction()->getPreviousDecl())
      functions.push_back(named->getAsFunction());
  return functions;
}

std::string EarlyInstantiation::run() {
  clang::ASTContext& ast = compiler_.getASTContext();
  llvm::SetVector<DeclContext*> namespaces;
  collectNamespaces(*ast.getTranslationUnitDecl(), namespaces);
  for (size_t index = 0; index < lower_.namespaces().size(); ++index)
    namespaces.insert(lower_.namespaces()[index]->getPrimaryContext());

  const clang::DiagnosticConsumer& messages = *compiler_.getDiagnostics().getClient();
  const unsigned warningsBefore = messages.getNumWarnings();
  LookupRuns lookups;
  internals::observeLookups(
      ast, *compiler_.getASTReader(), namespaces.getArrayRef(),
      [&](const DeclContext& scope, clang::DeclarationName name) { lookups.add(scope, name); },
      [&] { instantiateAll(); });
  // Their order and their notes depend on what the source asks for first.
  if (messages.getNumWarnings() != warningsBefore || compiler_.getDiagnostics().hasErrorOccurred())
    return "instantiating them gives messages";
  for (const clang::FunctionDecl* function : friends_)
    if (definitionMatters(*function) &&
        function->isThisDeclarationInstantiatedFromAFriendDefinition())
      return "instantiating them defines the friend '" + function->getNameAsString() + "'";

  writeNote(ast, lower_.count(), Topic::Lookups, {.text = lookups.describe(ast)});
  writeNote(ast, lower_.count(), Topic::ConstantsAtEnd, {constants_});
  writeNote(ast, lower_.count(), Topic::Undefined, {undefinedFunctions()});
  writeNote(ast, lower_.count(), Topic::Watched,
            {{watched_.begin(), watched_.end()}, anyInitializedLast_ ? initializedLast : ""});
  return {};
}

// In the order of Sema::ActOnEndOfTranslationUnitFragment.
void EarlyInstantiation::instantiateAll() {
  clang::Sema& sema = compiler_.getSema();
  auto& pending = sema.PendingInstantiations;
  llvm::SmallVector<clang::Sema::PendingImplicitInstantiation> lower;
  compiler_.getASTReader()->ReadPendingInstantiations(lower);
  pending.insert(pending.begin(), lower.begin(), lower.end());
  for (const auto& [declaration, where] : pending)
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) requested(*function);
  auto forCalls = std::exchange(pending, {});

  // A table that must be emitted is left for the compile that can emit it.
  sema.LoadExternalVTableUses();
  decltype(sema.VTableUses) kept;
  llvm::erase_if(sema.VTableUses, [&](const auto& use) {
    const bool mustBeEmitted = sema.VTablesUsed.lookup(use.first->getCanonicalDecl());
    if (mustBeEmitted) kept.push_back(use);
    return mustBeEmitted;
  });
  sema.DefineUsedVTables();
  auto forTables = std::exchange(pending, std::move(forCalls));
  sema.PerformPendingInstantiations();
  forVirtualTables_ = true;
  pending = std::move(forTables);
  sema.PerformPendingInstantiations();
  llvm::append_range(sema.VTableUses, kept);
}

void EarlyInstantiation::instantiated(clang::VarDecl& variable) {
  const clang::ASTContext& ast = compiler_.getASTContext();
  if ((variable.getType().isConstant(ast) || variable.getType()->isReferenceType()) &&
      !variable.mightBeUsableInConstantExpressions(ast))
    constants_.push_back(&variable);
  if (!hasDynamicInitialization(variable)) return;
  // Had the source asked for it, or for a function that leads to it, it would have been
  // instantiated later, and so initialized later.
  anyInitializedLast_ |= forVirtualTables_;
  watched_.insert_range(variable.redecls());
  // The outermost is one that the headers themselves have asked for.
  for (const auto& step :
       llvm::ArrayRef(compiler_.getSema().CodeSynthesisContexts)
           .drop_front(!forVirtualTables_ && compiler_.getSema().inTemplateInstantiation()))
    if (auto* requester = llvm::dyn_cast_or_null<clang::ValueDecl>(step.Entity))
      watched_.insert(requester);
}

void EarlyInstantiation::completed(const clang::TagDecl& tag) {
  llvm::append_range(friends_, redeclaredFriends(tag));
}

Declarations EarlyInstantiation::undefinedFunctions() const {
  Declarations undefined;
  llvm::DenseSet<const clang::FunctionDecl*> patterns;
  for (clang::FunctionDecl* function : requested_) {
    if (function->isDefined()) continue;
    const clang::FunctionDecl* pattern = function->getTemplateInstantiationPattern();
    if (pattern && !pattern->isDefined() && patterns.insert(pattern).second)
      undefined.push_back(function);
  }
  return undefined;
}

}  // namespace reedcc::cache
