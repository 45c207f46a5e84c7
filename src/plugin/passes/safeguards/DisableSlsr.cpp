// In LLVM 22, straight-line strength reduction derives one address from another as if no 32-bit
// index wrapped round between them:
//
//   %p = a + sext(%i);  %q = a + sext(%i + 1)  ->  %q = %p + 1, wrong for %i = INT_MAX
//
// This changes no IR, but keeps the back end from running that pass. -opt-disable=slsr would do the
// same, but LLVM ignores -opt-bisect-limit once that option is given.
#include <llvm/IR/OptBisect.h>

#include "passes/Passes.h"

namespace reedcc {
namespace {

struct GateWithoutSlsr final : llvm::OptPassGate {
  bool isEnabled() const override { return true; }

  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef subject) const override {
    const llvm::OptPassGate& usual = llvm::getGlobalPassGate();
    return pass != "slsr" && (!usual.isEnabled() || usual.shouldRunPass(pass, subject));
  }
};

}  // namespace

void disableSlsr(llvm::Module& module, Changes&) {
  static GateWithoutSlsr gate;
  module.getContext().setOptPassGate(gate);
}

}  // namespace reedcc
