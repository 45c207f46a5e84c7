// LLVM declares that some intrinsics do not capture their pointer, although they do. It then moves
// a local array that __isLocal tests into global memory, and takes the result of map_shared_rank
// for another object than its argument, also where the rank is the block's own.
//
//   declare ptr @llvm.nvvm.mapa(ptr captures(none), i32)  ->  declare ptr @…(ptr, i32)
//
// This only withdraws a promise.
#include "passes/Passes.h"

namespace reedcc {

void captureAddresses(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (!function.getName().starts_with("llvm.nvvm.isspacep.") &&
        !function.getName().starts_with("llvm.nvvm.mapa"))
      continue;
    function.removeParamAttr(0, llvm::Attribute::Captures);
    changes.record(function, "captures its pointer");
  }
}

}  // namespace reedcc
