#include "frontend/cache/LowerLayers.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTReader.h>

#include "frontend/internals/UnsavedState.h"

namespace reedcc::cache {
namespace {

struct DeclarationCollector final : clang::ASTConsumer {
  void HandleInterestingDecl(clang::DeclGroupRef group) override {
    llvm::append_range(declarations, group);
  }
  std::vector<clang::Decl*> declarations;
};

void applyChanges(const Note& note, std::vector<clang::Decl*>& defined) {
  for (size_t index = 0; index < note.declarations.size(); index += 2) {
    clang::ValueDecl& changed = *note.declarations[index];
    const clang::ValueDecl& model = *note.declarations[index + 1];
    changed.dropAttrs();
    if (model.hasAttrs()) changed.setAttrs(model.getAttrs());
    changed.invalidateCachedLinkage();
    if (note.text[index + 1] == '1') {
      llvm::cast<clang::VarTemplateSpecializationDecl>(changed).setCompleteDefinition();
      defined.push_back(&changed);
    }
    const auto kind = static_cast<clang::TemplateSpecializationKind>(note.text[index] - '0');
    if (kind == Traits::of(changed).kind) continue;
    if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&changed))
      variable->setTemplateSpecializationKind(kind);
    else
      changed.getAsFunction()->setTemplateSpecializationKind(kind);
  }
}

}  // namespace

Traits Traits::of(const clang::Decl& declaration) {
  Traits traits;
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration)) {
    traits.kind = record->getTemplateSpecializationKind();
  } else {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    traits.kind =
        variable ? variable->getTemplateSpecializationKind()
                 : llvm::cast<clang::FunctionDecl>(declaration).getTemplateSpecializationKind();
    traits.isDefinedWithoutInitializer =
        llvm::isa<clang::VarTemplateSpecializationDecl>(declaration) && !variable->hasInit() &&
        variable->isThisDeclarationADefinition();
    for (const clang::Attr* attribute : declaration.attrs()) {
      traits.attributes += llvm::hash_combine(attribute->getKind(), attribute->isImplicit());
      const unsigned side = llvm::isa<clang::CUDAHostAttr>(attribute)     ? 1
                            : llvm::isa<clang::CUDADeviceAttr>(attribute) ? 2
                                                                          : 0;
      traits.spaces |= attribute->isImplicit() ? side << 2 : side;
    }
  }
  if (traits.kind == clang::TSK_Undeclared) traits.kind = clang::TSK_ImplicitInstantiation;
  return traits;
}

// The main file is entered just before the reader would hand anything over. When the predefined
// macros end, the rules have been made and no token has been parsed.
class LowerLayers::Start final : public clang::PPCallbacks {
 public:
  explicit Start(LowerLayers& layers) : layers_(layers) {}

  void LexedFileChanged(clang::FileID, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    if (!layers_.compiler_.getASTReader()) return;
    if (!std::exchange(entered_, true)) layers_.restore();
    if (reason == LexedFileChangeReason::ExitFile && !std::exchange(exited_, true))
      internals::spreadSeverities(layers_.compiler_.getDiagnostics());
  }

 private:
  LowerLayers& layers_;
  bool entered_ = false, exited_ = false;
};

LowerLayers::LowerLayers(clang::CompilerInstance& compiler) : compiler_(compiler) {
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<Start>(*this));
}

std::optional<Note> LowerLayers::topNote(Topic topic) const {
  return count_ ? readNote(compiler_.getASTContext(), count_ - 1, topic) : std::nullopt;
}

Declarations LowerLayers::allNotes(Topic topic) const {
  Declarations all;
  for (unsigned layer = 0; layer < count_; ++layer)
    if (const auto note = readNote(compiler_.getASTContext(), layer, topic))
      llvm::append_range(all, note->declarations);
  return all;
}

bool LowerLayers::anyNote(Topic topic) const {
  return llvm::any_of(llvm::seq(count_), [&](unsigned layer) {
    return readNote(compiler_.getASTContext(), layer, topic).has_value();
  });
}

void LowerLayers::restore() {
  clang::ASTReader& reader = *compiler_.getASTReader();
  clang::ASTContext& ast = compiler_.getASTContext();
  count_ = reader.getModuleManager().size();
  DeclarationCollector collector;
  reader.StartTranslationUnit(&collector);

  for (const clang::ValueDecl* bearer : allNotes(Topic::ExternClasses))
    llvm::cast<clang::CXXRecordDecl>(llvm::cast<clang::TagType>(bearer->getType())->getDecl())
        ->setTemplateSpecializationKind(clang::TSK_ExplicitInstantiationDeclaration);
  for (unsigned layer = 0; layer < count_; ++layer)
    applyChanges(readNote(ast, layer, Topic::Changes).value_or(Note{}), collector.declarations);
  for (Loaded& loaded : loaded_) loaded.traits = Traits::of(*loaded.declaration);

  // The top layer's notes of these take in those below.
  const auto top = [&](Topic topic) { return topNote(topic).value_or(Note{}); };
  for (clang::ValueDecl* variable : top(Topic::UsedByHost).declarations)
    ast.CUDADeviceVarODRUsedByHost.insert(llvm::cast<clang::VarDecl>(variable));
  ast.CUDAExternalDeviceDeclODRUsedByHost.insert_range(top(Topic::ExternalUsedByHost).declarations);
  compiler_.getSema().UnusedPrivateFields.insert_range(
      top(Topic::UnusedPrivateFields).declarations);
  clang::Preprocessor& preprocessor = compiler_.getPreprocessor();
  internals::restorePushedMacros(preprocessor, top(Topic::PushedMacros).text);
  internals::restorePushedDiagnostics(ast.getDiagnostics(), top(Topic::PushedDiagnostics).text);
  const std::string redefinable = top(Topic::RedefinableMacros).text;
  for (llvm::StringRef name : llvm::split(redefinable, ' '))
    if (auto* macro = name.empty() ? nullptr : preprocessor.getMacroInfo(&ast.Idents.get(name)))
      macro->setIsAllowRedefinitionsWithoutWarning(true);
  for (clang::ValueDecl* declaration : allNotes(Topic::Referenced)) declaration->setReferenced();
  suppressed_ = allNotes(Topic::Suppressed);
  const Declarations emitted = allNotes(Topic::Emitted);
  emittedAtEnd_ = top(Topic::EmittedAtEnd).declarations;

  // Without its initializer a constant is no definition, so it is handed over when it has it back.
  llvm::DenseSet<const clang::Decl*> ordered(emittedAtEnd_.begin(), emittedAtEnd_.end());
  for (clang::ValueDecl* variable : top(Topic::ConstantsAtEnd).declarations) {
    hiddenInitializers_.push_back(
        internals::hideInitializer(*llvm::cast<clang::VarDecl>(variable)));
    if (ordered.insert(variable).second) emittedAtEnd_.push_back(variable);
  }

  reader.StartTranslationUnit(&compiler_.getASTConsumer());
  ordered.insert_range(emitted);
  std::vector<clang::Decl*>& others = collector.declarations;
  llvm::erase_if(others, [&](const clang::Decl* other) { return ordered.contains(other); });
  // Of the others only assembly has an order, and that has no name for a note to refer to.
  for (clang::Decl* other : others)
    if (llvm::isa<clang::ValueDecl>(other))
      compiler_.getASTConsumer().HandleInterestingDecl(clang::DeclGroupRef(other));
  llvm::erase_if(others, llvm::IsaPred<clang::ValueDecl>);
  llvm::sort(others, [&](const clang::Decl* left, const clang::Decl* right) {
    return ast.getSourceManager().isBeforeInTranslationUnit(left->getLocation(),
                                                            right->getLocation());
  });
  for (clang::Decl* other : others)
    compiler_.getASTConsumer().HandleInterestingDecl(clang::DeclGroupRef(other));
  handOver(emitted);
}

void LowerLayers::handOver(const Declarations& declarations) {
  for (clang::ValueDecl* declaration : declarations) {
    compiler_.getASTConsumer().HandleInterestingDecl(clang::DeclGroupRef(declaration));
    // Clang's search for deferred diagnostics starts only from functions that must be emitted.
    if (llvm::isa<clang::FunctionDecl>(declaration))
      compiler_.getSema().DeclsToCheckForDeferredDiags.insert(declaration);
  }
}

void LowerLayers::handOverEarlyInstantiations() {
  // clang announces some instances twice, so the first to hide one must be the last to restore it.
  for (const auto& putBack : llvm::reverse(hiddenInitializers_)) putBack();
  handOver(emittedAtEnd_);
}

const clang::ValueDecl* LowerLayers::usedDespiteWarnings() const {
  const auto used = llvm::find_if(suppressed_, [](auto* one) { return one->isReferenced(); });
  return used == suppressed_.end() ? nullptr : *used;
}

void LowerLayers::DeclRead(clang::GlobalDeclID, const clang::Decl* declaration) {
  // The reader announces this one first, when it has opened all the layers.
  if (llvm::isa<clang::TranslationUnitDecl>(declaration))
    internals::readDiagnosticPragmas(
        static_cast<clang::ASTReader&>(*compiler_.getASTContext().getExternalSource()),
        compiler_.getDiagnostics());
  if (const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(declaration))
    namespaces_.push_back(const_cast<clang::NamespaceDecl*>(scope));
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
  if (llvm::isa<clang::FunctionDecl, clang::CXXRecordDecl>(declaration) ||
      (variable && variable->getKind() != clang::Decl::ParmVar))
    loaded_.push_back({llvm::cast<clang::NamedDecl>(declaration), Traits::of(*declaration),
                       declaration->isThisDeclarationReferenced()});
}

}  // namespace reedcc::cache
