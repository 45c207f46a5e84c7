// LLVM moves a local array that is only read into global memory, unless its address is observed.
// __isLocal and its kin do observe it.
#include "passes/semantics/Semantics.h"

namespace reedcc {

void observeTestedAddresses(llvm::Module& module) {
  for (llvm::Function& function : module)
    if (function.getName().starts_with("llvm.nvvm.isspacep."))
      function.removeParamAttr(0, llvm::Attribute::Captures);
}

}  // namespace reedcc
