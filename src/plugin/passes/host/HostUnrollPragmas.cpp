// A bare `#pragma unroll` is written for the GPU, and nvcc's host compiler does not know it. Obeyed
// on the host, it turns a reference loop of hundreds of rounds into seconds of compile time.
//
//   br …, !llvm.loop !{"llvm.loop.unroll.enable"}  ->  br …, !llvm.loop !{}
//
// It is only a hint. One with a count stays, as `#pragma GCC unroll` has that form too.
#include <llvm/Analysis/LoopInfo.h>

#include "passes/Utilities.h"

namespace reedcc {

void dropHostUnrollPragmas(llvm::Function& function, llvm::FunctionAnalysisManager&,
                           Changes& changes) {
  constexpr llvm::StringLiteral bare = "llvm.loop.unroll.enable";
  // All the jumps back of one loop must keep one identity.
  llvm::DenseMap<llvm::MDNode*, llvm::MDNode*> replacements;
  for (llvm::BasicBlock& block : function) {
    llvm::Instruction& jump = *block.getTerminator();
    llvm::MDNode* loop = jump.getMetadata(llvm::LLVMContext::MD_loop);
    if (loop == nullptr || llvm::findOptionMDForLoopID(loop, bare) == nullptr) continue;
    llvm::MDNode*& plain = replacements[loop];
    if (plain == nullptr)
      plain = llvm::makePostTransformationMetadata(function.getContext(), loop, {bare}, {});
    jump.setMetadata(llvm::LLVMContext::MD_loop, plain);
    changes.record(jump, "is not unrolled on the host");
  }
}

}  // namespace reedcc
