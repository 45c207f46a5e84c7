#include "frontend/internals/CompileAgain.h"

#include <clang/FrontendTool/Utils.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {
namespace {

// Neither instance is torn down: the first is in the middle of its work.
[[noreturn]] void endProcess(int exitCode) {
  llvm::outs().flush();
  std::_Exit(exitCode);
}

}  // namespace

void compileAgain(clang::CompilerInstance& compiler) {
  compiler.clearOutputFiles(/*EraseFiles=*/true);
  auto invocation = std::make_shared<clang::CompilerInvocation>(compiler.getInvocation());
  // LLVM's options are global, and may be given only once.
  invocation->getFrontendOpts().LLVMArgs.clear();
  // They are about the first instance's module.
  invocation->getCodeGenOpts().PassBuilderCallbacks.clear();
  clang::CompilerInstance again(invocation, compiler.getPCHContainerOperations());
  again.setVirtualFileSystem(compiler.getVirtualFileSystemPtr());
  again.createDiagnostics();
  endProcess(clang::ExecuteCompilerInvocation(&again) ? 0 : 1);
}

void abandon(clang::CompilerInstance& compiler, int exitCode) {
  compiler.clearOutputFiles(/*EraseFiles=*/true);
  endProcess(exitCode);
}

}  // namespace reedcc::internals
