#include "plan/TuningFlags.h"

namespace reedcc {

std::vector<std::string> tuningFlags() {
  // The vectorisers pack 16-bit sums into add.s16x2, which ptxas 13.0 can miscompile. Loads and
  // stores are merged by the back end.
  std::vector<std::string> flags{"-fno-slp-vectorize", "-fno-vectorize"};
  for (const char* option : {
           // The plugin unrolls these loops, and gives them pointers that advance. LLVM's own
           // strength reduction keeps a 64-bit pointer for every copy.
           "-unroll-runtime=0",
           "-disable-lsr",
           // Rewriting a loop's test loses the promise that its counter does not overflow.
           "-disable-lftr",
           // Calls and short loops keep arrays out of registers, so nvcc removes nearly all.
           "-inline-threshold=2500",
           "-unroll-threshold=1200",
           // An unrolled loop over an array easily holds more than the usual 100 instructions.
           "-memdep-block-scan-limit=500",
           // These sink code with no regard to registers. The pass sink does it.
           "-instcombine-code-sinking=0",
           "-disable-machine-sink",
           // This would undo it, and take divisions out of their guards.
           "-spec-exec-max-speculation-cost=0",
           // It puts a loop's last block first, which costs ptxas a second jump in every round.
           "-disable-block-placement",
           // A few wasted instructions cost less than a branch on which a warp may diverge.
           "-phi-node-folding-threshold=6",
           "-two-entry-phi-node-folding-threshold=12",
           "-bonus-inst-threshold=4",
           "-simplifycfg-branch-fold-threshold=6",
       })
    flags.insert(flags.end(), {"-mllvm", option});
  return flags;
}

}  // namespace reedcc
