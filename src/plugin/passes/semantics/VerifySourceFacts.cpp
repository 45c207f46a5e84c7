// Without the front end's facts the other passes would run, and get linkage, calls and managed
// variables wrong without a word. This changes no IR: it refuses CUDA code that lacks !reedcc.unit.
#include "SourceFacts.h"
#include "passes/Passes.h"

namespace reedcc {

void verifySourceFacts(llvm::Module& module, Changes&) {
  const bool isCuda =
      module.getTargetTriple().isNVPTX() || module.getFunction("__cudaPopCallConfiguration");
  if (isCuda && !module.getNamedMetadata(fact::unit))
    module.getContext().emitError(
        "reedcc's passes need the facts that its front end records; compile the source with "
        "reedcc, or give clang -fplugin=reedcc-plugin too");
}

}  // namespace reedcc
