// nvcc's device printf takes a struct, and prints its first bytes. Clang packs only scalars for
// printf, but anything for other variadic functions, so such a call goes to the overlay's.
#include "frontend/Rule.h"
#include "frontend/Stubs.h"

namespace reedcc {
namespace {

class PrintfArguments final : public Rule {
 public:
  using Rule::Rule;

 private:
  void prepareForGpu(clang::Stmt& statement) override {
    auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee = call ? call->getDirectCallee() : nullptr;
    if (!callee || callee->getBuiltinID() != clang::Builtin::BIprintf) return;
    if (llvm::any_of(call->arguments(), [](const clang::Expr* argument) {
          return argument->getType()->isRecordType();
        }))
      redirectCall(*this, *call, "__reedcc_printf");
  }
};

}  // namespace

REEDCC_DEFINE_RULE(PrintfArguments)

}  // namespace reedcc
