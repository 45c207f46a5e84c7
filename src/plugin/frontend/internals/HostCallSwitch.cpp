#include "frontend/internals/HostCallSwitch.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>

#include "frontend/Actions.h"
#include "frontend/internals/ClangVersion.h"

namespace reedcc::hostCallSwitch {
namespace {

clang::LangOptions* switched = nullptr;
// Pauses nest, since code generation reads declarations from a precompiled header.
int pauses = 0;

void update() {
  if (switched) switched->HIPStdPar = pauses == 0;
}

class Resumer final : public clang::ASTConsumer {
  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    --pauses;
    update();
    return true;
  }
};

class ResumeAction final : public clang::PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>&) override {
    return compiler.getLangOpts().CUDAIsDevice;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return std::make_unique<Resumer>();
  }
};

}  // namespace

void start(clang::LangOptions& options) {
  if (options.CUDAIsDevice) switched = &options;
  update();
}

void pause() {
  ++pauses;
  update();
}

void stop() {
  if (!switched) return;
  internals::require(pauses == 0, "each declaration reaches the consumers behind code generation");
  std::exchange(switched, nullptr)->HIPStdPar = false;
}

}  // namespace reedcc::hostCallSwitch

reedcc::Action reedcc::makeResumeAction() {
  return std::make_unique<hostCallSwitch::ResumeAction>();
}
