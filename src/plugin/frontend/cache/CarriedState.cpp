#include "frontend/cache/CarriedState.h"

#include <clang/Lex/Preprocessor.h>

#include "frontend/cache/DeferredDiagnostics.h"
#include "frontend/internals/UnsavedState.h"

namespace reedcc::cache {
namespace {

template <class Range>
void carry(clang::ASTContext& ast, const LowerLayers& lower, Topic topic, const Range& range) {
  Note note;
  for (const clang::Decl* declaration : range)
    note.declarations.push_back(
        llvm::cast<clang::ValueDecl>(const_cast<clang::Decl*>(declaration)));
  if (!note.declarations.empty()) writeNote(ast, lower.count(), topic, note);
}

clang::ValueDecl* makeBearer(clang::ASTContext& ast, clang::QualType type) {
  return clang::ImplicitParamDecl::Create(ast, ast.getTranslationUnitDecl(), {}, nullptr, type,
                                          clang::ImplicitParamKind::Other);
}

// As <fstream> does with the classes that <iostream> has named. Only the kind is carried, not the
// new attributes and location.
bool becameExternTemplate(const clang::Decl& declaration, const Traits& before) {
  return llvm::isa<clang::CXXRecordDecl>(declaration) && !declaration.hasAttrs() &&
         declaration.getASTContext().getSourceManager().isInSystemHeader(
             declaration.getLocation()) &&
         before.kind == clang::TSK_ImplicitInstantiation &&
         Traits::of(declaration).kind == clang::TSK_ExplicitInstantiationDeclaration;
}

Note externClassesBelow(clang::ASTContext& ast, const LowerLayers& lower) {
  Note note;
  // Asking for a type may load more.
  for (size_t index = 0; index < lower.loaded().size(); ++index)
    if (const auto [declaration, before, wasReferenced] = lower.loaded()[index];
        becameExternTemplate(*declaration, before))
      note.declarations.push_back(
          makeBearer(ast, ast.getTagType(clang::ElaboratedTypeKeyword::None, std::nullopt,
                                         llvm::cast<clang::TagDecl>(declaration), false)));
  return note;
}

Note changesBelow(clang::ASTContext& ast, const LowerLayers& lower) {
  Note note;
  for (const auto& [declaration, before, wasReferenced] : lower.loaded()) {
    const Traits now = Traits::of(*declaration);
    if (now == before || llvm::isa<clang::CXXRecordDecl>(declaration)) continue;
    clang::ValueDecl* bearer = makeBearer(ast, ast.IntTy);
    if (declaration->hasAttrs()) bearer->setAttrs(declaration->getAttrs());
    note.declarations.push_back(
        llvm::cast<clang::ValueDecl>(const_cast<clang::NamedDecl*>(declaration)));
    note.declarations.push_back(bearer);
    note.text += {char('0' + now.kind), now.isDefinedWithoutInitializer ? '1' : '0'};
  }
  return note;
}

// They matter to the warnings about unused declarations.
std::vector<const clang::Decl*> newlyReferenced(const clang::Sema& sema, const LowerLayers& lower) {
  std::vector<const clang::Decl*> referenced;
  // Asking for the linkage may load more.
  for (size_t index = 0; index < lower.loaded().size(); ++index) {
    const auto [declaration, traits, wasReferenced] = lower.loaded()[index];
    if (!wasReferenced && declaration->isThisDeclarationReferenced() &&
        llvm::isa<clang::ValueDecl>(declaration) &&
        !sema.getSourceManager().isInSystemHeader(declaration->getLocation()) &&
        !declaration->isExternallyVisible())
      referenced.push_back(declaration);
  }
  return referenced;
}

std::vector<const clang::Decl*> withSuppressedWarnings(clang::Sema& sema) {
  std::vector<const clang::Decl*> functions;
  for (const auto& [function, messages] : sema.SuppressedDiagnostics)
    if (llvm::isa<clang::FunctionDecl>(function) &&
        llvm::any_of(messages, [&](const auto& message) {
          const unsigned id = message.second.getDiagID();
          return !sema.Diags.getDiagnosticIDs()->isNote(id) &&
                 !sema.Diags.isIgnored(id, message.first);
        }))
      functions.push_back(function);
  return functions;
}

// Once push_macro has saved a macro, clang no longer warns of its redefinition.
std::string redefinableMacros(const clang::Preprocessor& preprocessor) {
  std::vector<llvm::StringRef> names;
  for (const auto& [name, state] : preprocessor.macros(/*IncludeExternalMacros=*/false))
    if (const clang::MacroInfo* macro = preprocessor.getMacroInfo(name);
        macro && macro->isAllowRedefinitionsWithoutWarning())
      names.push_back(name->getName());
  return llvm::join(names, " ");
}

}  // namespace

void collectDefinitions(clang::Decl& declaration, Declarations& found) {
  if (llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration)) {
    if (!declaration.isTemplated()) found.push_back(llvm::cast<clang::ValueDecl>(&declaration));
  } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration) ||
             (llvm::isa<clang::CXXRecordDecl>(declaration) && !declaration.isTemplated())) {
    for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).noload_decls())
      collectDefinitions(*member, found);
  }
}

void carryEmitted(clang::ASTContext& ast, const LowerLayers& lower, Topic topic,
                  const Declarations& handedOver) {
  llvm::SetVector<clang::ValueDecl*> emitted;
  for (clang::ValueDecl* declaration : handedOver)
    if (declaration->hasDefiningAttr() || ast.DeclMustBeEmitted(declaration))
      emitted.insert(declaration);
  carry(ast, lower, topic, emitted);
}

void carryState(clang::Sema& sema, const LowerLayers& lower) {
  clang::ASTContext& ast = sema.Context;
  writeNote(ast, lower.count(), Topic::ExternClasses, externClassesBelow(ast, lower));
  writeNote(ast, lower.count(), Topic::Changes, changesBelow(ast, lower));
  carry(ast, lower, Topic::UsedByHost, ast.CUDADeviceVarODRUsedByHost);
  carry(ast, lower, Topic::ExternalUsedByHost, ast.CUDAExternalDeviceDeclODRUsedByHost);
  carry(ast, lower, Topic::UnusedPrivateFields, sema.UnusedPrivateFields);
  carry(ast, lower, Topic::Referenced, newlyReferenced(sema, lower));
  carry(ast, lower, Topic::Suppressed, withSuppressedWarnings(sema));
  writeNote(ast, lower.count(), Topic::RedefinableMacros, {.text = redefinableMacros(sema.PP)});
  writeNote(ast, lower.count(), Topic::PushedMacros,
            {.text = internals::describePushedMacros(sema.PP)});
  writeNote(ast, lower.count(), Topic::PushedDiagnostics,
            {.text = internals::describePushedDiagnostics(sema.Diags)});
  markDeferredDiagnostics(sema, lower);

  // Every reader would load these, for warnings that clang does not give in system headers.
  auto& unused = sema.UnusedFileScopedDecls;
  unused.erase(std::remove_if(unused.begin(nullptr, true), unused.end(),
                              [&](const clang::Decl* declaration) {
                                return sema.SourceMgr.isInSystemHeader(declaration->getLocation());
                              }),
               unused.end());
}

const clang::NamedDecl* changedBelow(const LowerLayers& lower) {
  for (const auto& [declaration, traits, wasReferenced] : lower.loaded())
    if (llvm::isa<clang::CXXRecordDecl>(declaration) && Traits::of(*declaration) != traits &&
        !becameExternTemplate(*declaration, traits))
      return declaration;
  return lower.usedDespiteWarnings();
}

}  // namespace reedcc::cache
