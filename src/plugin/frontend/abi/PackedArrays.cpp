// In a struct with the packed attribute, GCC and nvcc leave an array of non-POD classes aligned,
// and clang packs it. Taking nvcc's layout would part CUDA files from the C++ files that clang
// compiles, so the user is told how to make them all agree.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>

#include "frontend/Actions.h"

namespace reedcc::abi {
namespace {

bool onlyClangPacks(const clang::FieldDecl& field) {
  const clang::QualType type = field.getType();
  if (!type->isArrayType() || field.hasAttr<clang::PackedAttr>()) return false;
  const auto* element = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return element && !element->isPOD() && !element->hasAttr<clang::PackedAttr>() &&
         field.getASTContext().getTypeAlign(type) > std::max(8U, field.getMaxAlignment());
}

class Watcher final : public clang::ASTConsumer {
  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    if (!record || !record->hasAttr<clang::PackedAttr>() || record->isDependentType() ||
        record->isInvalidDecl()) {
      return;
    }
    clang::DiagnosticsEngine& diagnostics = record->getASTContext().getDiagnostics();
    for (const clang::FieldDecl* field : record->fields()) {
      if (!onlyClangPacks(*field)) continue;
      diagnostics.Report(field->getLocation(),
                         diagnostics.getDiagnosticIDs()->getCustomDiagID(
                             clang::DiagnosticIDs::Warning,
                             "%0 is packed here, but nvcc and GCC leave an array of non-POD "
                             "classes aligned; put __attribute__((packed)) or alignas on the "
                             "member, so that all agree"))
          << field;
    }
  }
};

class PackedArrays final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  // Returning false leaves the action out. A custom warning does not heed -w by itself.
  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>&) override {
    return compiler.getLangOpts().CUDA && !compiler.getDiagnosticOpts().IgnoreWarnings;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<Watcher>();
  }
};

}  // namespace
}  // namespace reedcc::abi

reedcc::Action reedcc::makePackedArraysAction() { return std::make_unique<abi::PackedArrays>(); }
