#include "frontend/internals/LookupLog.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclContextInternals.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {
namespace {

void clearExternalFlag(clang::StoredDeclsList& list) {
  using Representation = decltype(list.getAsListAndHasExternal());
  static_assert(sizeof list == sizeof(Representation));
  reinterpret_cast<Representation&>(list).setInt(false);
}

class LookupLog final : public clang::MultiplexExternalSemaSource {
 public:
  LookupLog(clang::ExternalSemaSource& reader, const LookupObserver& observe)
      : MultiplexExternalSemaSource(&reader, llvm::makeIntrusiveRefCnt<ExternalSemaSource>()),
        observe_(observe) {}

  void start(clang::ASTContext& ast, llvm::ArrayRef<clang::DeclContext*> namespaces) {
    // A lookup brings the table up to date.
    const clang::DeclarationName unused = &ast.Idents.get("__reedcc_no_such_name");
    for (clang::DeclContext* scope : namespaces) {
      scope->lookup(unused);
      if (!scope->hasExternalVisibleStorage()) local_.insert(scope);
      if (clang::StoredDeclsMap* table = scope->getLookupPtr())
        for (const auto& [name, list] : *table)
          if (!list.hasExternalDecls()) complete_.insert({scope, name});
    }
    ast.ExternalSource = this;
    // Declarations complete their chains only from a source whose generation is not zero.
    incrementGeneration(ast);
    for (clang::DeclContext* scope : namespaces) {
      scope->setHasExternalVisibleStorage(true);
      scope->lookup(unused);
    }
  }

  void stop() {
    for (const auto& [scope, name] : complete_) {
      clang::StoredDeclsMap& table = *scope->getLookupPtr();
      clearExternalFlag(table[name]);
      if (local_.contains(scope) && table[name].isNull()) table.erase(name);
    }
    for (const clang::DeclContext* scope : local_) scope->setHasExternalVisibleStorage(false);
  }

 private:
  bool FindExternalVisibleDeclsByName(const clang::DeclContext* scope, clang::DeclarationName name,
                                      const clang::DeclContext* original) override {
    if (!scope->isFileContext())
      return MultiplexExternalSemaSource::FindExternalVisibleDeclsByName(scope, name, original);
    observe_(*scope, name);
    if (complete_.insert({scope, name}).second && !local_.contains(scope))
      MultiplexExternalSemaSource::FindExternalVisibleDeclsByName(scope, name, original);
    clang::StoredDeclsList& list = (*scope->getLookupPtr())[name];
    list.setHasExternalDecls();
    return !list.isNull();
  }

  const LookupObserver& observe_;
  llvm::DenseSet<const clang::DeclContext*> local_;
  /// The names that the reader has nothing more to say about.
  llvm::DenseSet<std::pair<const clang::DeclContext*, clang::DeclarationName>> complete_;
};

}  // namespace

void observeLookups(clang::ASTContext& ast, clang::ExternalSemaSource& reader,
                    llvm::ArrayRef<clang::DeclContext*> namespaces, const LookupObserver& observe,
                    llvm::function_ref<void()> work) {
  // Declarations that are made meanwhile keep a pointer to it.
  static llvm::IntrusiveRefCntPtr<LookupLog> log;
  log = llvm::makeIntrusiveRefCnt<LookupLog>(reader, observe);
  const auto usual = ast.ExternalSource;
  log->start(ast, namespaces);
  work();
  log->stop();
  ast.ExternalSource = usual;
}

}  // namespace reedcc::internals
