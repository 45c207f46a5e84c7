// A precompiled header stands in for a file's leading directives, so clang must not read them a
// second time: a header without a guard would be included twice.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>

#include "Interface.h"

namespace reedcc {
namespace {

class SkipPrefix final : public clang::PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    return words.size() == 1 && llvm::to_integer(words[0], bytes_);
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    compiler.getPreprocessor().setSkipMainFilePreamble(bytes_, /*StartOfLine=*/true);
    return std::make_unique<clang::ASTConsumer>();
  }

  unsigned bytes_ = 0;
};

const clang::FrontendPluginRegistry::Add<SkipPrefix> registerSkipPrefix(
    plugin::action::skipPrefix, "start reading the source at the given byte");

}  // namespace
}  // namespace reedcc
