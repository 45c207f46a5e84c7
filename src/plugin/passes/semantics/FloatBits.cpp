// LLVM's registers have no types, so a bitcast is no instruction, and a narrow store may name the
// register of a sum: `add.f64 %rd1, …; st.b32 [p], %rd1`. ptxas up to 13.0 then converts the number
// where it should take its low bits. A move in between, which ptxas removes, keeps it from that.
//
//   bitcast (fadd double %a, %b) to i64  ->  asm "mov.b64 $0, $1;"(bitcast (fadd …) to i64)
//   trunc (asm "add.f16 …") to i8        ->  trunc (asm "mov.b16 $0, $1;"(asm "add.f16 …")) to i8
//
// The move gives the same bits.
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/FormatVariadic.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// PTX's constraint for a register of that many bits, and else null.
const char* constraintsFor(uint64_t bits) {
  return bits == 16 ? "=h,h" : bits == 32 ? "=r,r" : bits == 64 ? "=l,l" : nullptr;
}

// Loads have untyped results. So have parameters, which are loaded.
bool readsComputedFloat(const llvm::BitCastInst& cast) {
  return cast.getSrcTy()->isFPOrFPVectorTy() && cast.getType()->isIntOrIntVectorTy() &&
         !llvm::isa<llvm::Constant, llvm::Argument, llvm::LoadInst>(cast.getOperand(0));
}

// Inline PTX hands floats on in integers, so there is no bitcast. Phis share its register.
bool readsFloatOfInlineAsm(const llvm::TruncInst& truncation) {
  llvm::SmallSetVector<const llvm::Value*, 4> sources;
  sources.insert(truncation.getOperand(0));
  for (size_t next = 0; next < sources.size(); ++next) {
    const llvm::InlineAsm* assembly = inlineAsmOf(*sources[next]);
    if (assembly &&
        (assembly->getAsmString().contains(".f") || assembly->getAsmString().contains(".bf16")))
      return true;
    if (llvm::isa<llvm::PHINode, llvm::ExtractValueInst, llvm::FreezeInst>(sources[next]))
      sources.insert_range(llvm::cast<llvm::User>(sources[next])->operand_values());
  }
  return false;
}

}  // namespace

void moveFloatBits(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  for (llvm::Instruction& cast : llvm::make_early_inc_range(llvm::instructions(function))) {
    const auto* bitcast = llvm::dyn_cast<llvm::BitCastInst>(&cast);
    const auto* truncation = llvm::dyn_cast<llvm::TruncInst>(&cast);
    if (!(bitcast && readsComputedFloat(*bitcast)) &&
        !(truncation && readsFloatOfInlineAsm(*truncation)))
      continue;
    llvm::Value* number = cast.getOperand(0);
    const uint64_t bits = number->getType()->getPrimitiveSizeInBits();
    if (!constraintsFor(bits)) continue;
    changes.record(cast, "moved to a register of its own");
    llvm::IRBuilder<> builder(&cast);
    llvm::Type* word = builder.getIntNTy(bits);
    llvm::Value* moved = callPureAsm(builder, word, llvm::formatv("mov.b{0} $0, $1;", bits).str(),
                                     constraintsFor(bits), builder.CreateBitCast(number, word));
    replace(cast, truncation ? builder.CreateTrunc(moved, cast.getType())
                             : builder.CreateBitCast(moved, cast.getType()));
  }
}

}  // namespace reedcc
