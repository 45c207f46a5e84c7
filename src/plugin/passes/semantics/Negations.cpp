// Under -ftz, negating a subnormal gives zero. Where the result's bits are read, the back end would
// flip the sign bit with an integer instruction, and keep the subnormal.
//
//   bitcast (fneg float %x) to i32  ->  bitcast (asm "neg.ftz.f32"(%x)) to i32
//
// That is the instruction that the back end picks for every other use.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include "passes/Utilities.h"

namespace reedcc {

void flushNegations(llvm::Module& module, Changes& changes) {
  for (llvm::UnaryOperator* negation : instructionsOf<llvm::UnaryOperator>(module)) {
    llvm::Type* type = negation->getType();
    if (!type->isFloatTy() || llvm::none_of(negation->users(), llvm::IsaPred<llvm::BitCastInst>) ||
        !flushesSubnormals(*negation->getFunction()))
      continue;
    changes.record(*negation, "flushes subnormals");
    llvm::IRBuilder<> builder(negation);
    replace(*negation,
            callPureAsm(builder, type, "neg.ftz.f32 $0, $1;", "=f,f", negation->getOperand(0)));
  }
}

}  // namespace reedcc
