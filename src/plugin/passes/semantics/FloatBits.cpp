// LLVM's registers have no types, so a bitcast is no instruction, and a narrow store may name the
// register of a sum: `add.f64 %rd1, …; st.b32 [p], %rd1`. ptxas up to 13.0 then converts the number
// where it should take its low bits. A move in between, which ptxas removes, keeps it from that.
//
//   bitcast (fadd double %a, %b) to i64  ->  asm "mov.b64 $0, $1;"(bitcast (fadd …) to i64)
//
// The move gives the same bits.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/FormatVariadic.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// PTX's constraint for a register of that many bits, and else null.
const char* constraintsFor(uint64_t bits) {
  return bits == 16 ? "=h,h" : bits == 32 ? "=r,r" : bits == 64 ? "=l,l" : nullptr;
}

}  // namespace

void moveFloatBits(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  for (llvm::Instruction& cast : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!llvm::isa<llvm::BitCastInst>(cast) || !cast.getType()->isIntOrIntVectorTy()) continue;
    llvm::Value* number = cast.getOperand(0);
    const uint64_t bits = cast.getType()->getPrimitiveSizeInBits();
    // Loads have untyped results. So have parameters, which are loaded.
    if (!number->getType()->isFPOrFPVectorTy() || !constraintsFor(bits) ||
        llvm::isa<llvm::Constant, llvm::Argument, llvm::LoadInst>(number))
      continue;
    changes.record(cast, "moved to a register of its own");
    llvm::IRBuilder<> builder(&cast);
    llvm::Type* word = builder.getIntNTy(bits);
    auto* move = llvm::InlineAsm::get(llvm::FunctionType::get(word, {word}, false),
                                      llvm::formatv("mov.b{0} $0, $1;", bits).str(),
                                      constraintsFor(bits), /*hasSideEffects=*/false);
    llvm::CallInst* moved = builder.CreateCall(move, {builder.CreateBitCast(number, word)});
    moved->setDoesNotAccessMemory();
    moved->setDoesNotThrow();
    moved->addFnAttr(llvm::Attribute::WillReturn);
    replace(cast, builder.CreateBitCast(moved, cast.getType()));
  }
}

}  // namespace reedcc
