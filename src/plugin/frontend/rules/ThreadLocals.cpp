// Headers ask clang whether thread_local exists, and must hear yes in both compilations. Clang then
// no longer refuses it in device code, so this rule does.
#include <clang/Lex/Pragma.h>

#include "frontend/Rule.h"
#include "frontend/Spaces.h"
#include "frontend/internals/ThreadLocalSupport.h"

namespace reedcc {
namespace {

/// The prelude holds this pragma for the sake of -E and -M, where no rule runs.
class ThreadLocalPragma final : public clang::PragmaHandler {
 public:
  ThreadLocalPragma() : PragmaHandler("reedcc_thread_local") {}

 private:
  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer,
                    clang::Token&) override {
    internals::claimThreadLocalSupport(preprocessor.getTargetInfo());
  }
};

const clang::PragmaHandlerRegistry::Add<ThreadLocalPragma> registerThreadLocalPragma(
    "reedcc_thread_local", "say that thread_local exists");

class ThreadLocals final : public Rule {
 public:
  explicit ThreadLocals(const Compilation& compilation) : Rule(compilation) {
    internals::claimThreadLocalSupport(ast.getTargetInfo());
  }

 private:
  void declareVariable(clang::VarDecl& variable) override {
    if (!isDevicePass() || variable.getTSCSpec() == clang::TSCS_unspecified) return;
    const clang::FunctionDecl* function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
    if (variable.hasAttr<clang::CUDADeviceAttr>() || variable.hasAttr<clang::CUDASharedAttr>() ||
        variable.hasAttr<clang::CUDAConstantAttr>() ||
        (function && spaceOfBody(*function) == Space::Device))
      refuse(variable, variable.getLocation());
  }

  // Such as one in a __host__ __device__ function.
  void useDeviceVariable(const clang::VarDecl& variable) override {
    if (isDevicePass() && variable.getTSCSpec() != clang::TSCS_unspecified)
      refuse(variable, variable.getLocation());
  }

  void refuse(const clang::VarDecl& variable, clang::SourceLocation where) {
    reporter.refuse(where, {.cause = "'" + variable.getNameAsString() +
                                     "' is thread_local, which device code does not support",
                            .fix = "use a local variable, or an array with a place per thread"});
  }
};

}  // namespace

REEDCC_DEFINE_RULE(ThreadLocals)

}  // namespace reedcc
