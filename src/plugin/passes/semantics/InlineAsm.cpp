// Inline PTX, as nvcc treats it.
//
// widen-asm-immediates: LLVM prints an immediate as a signed number, so true would be -1.
//
//   call asm "…", "n"(i1 true)  ->  call asm "…", "n"(i32 1)
//
// order-inline-asm: LLVM takes a statement without `volatile` for a function of its operands, and
// merges and reorders such statements. nvcc does neither, and carry chains count on that.
//
//   call asm "addc.u32 $0, 0, 0;" memory(none)
//     ->  call asm sideeffect "addc.u32 $0, 0, 0;" memory(inaccessiblemem: readwrite)
//
// That only withdraws freedom from the optimiser. drop-unused-asm gives one back, which nvcc has
// too: a statement that merely reads goes when its results are unused.
#include <llvm/IR/IRBuilder.h>

#include "passes/Utilities.h"
#include "passes/semantics/AsmEffects.h"

namespace reedcc {
namespace {

constexpr char removableMark[] = "reedcc.removable";

void setAsm(llvm::CallBase& call, llvm::FunctionType* type, bool hasSideEffects) {
  const llvm::InlineAsm& old = *inlineAsmOf(call);
  call.setCalledFunction(type, llvm::InlineAsm::get(type, old.getAsmString(),
                                                    old.getConstraintString(), hasSideEffects));
}

llvm::MemoryEffects memoryEffectsOf(AsmEffect effect) {
  if (effect == AsmEffect::Unknown) return llvm::MemoryEffects::unknown();
  const auto state = llvm::MemoryEffects::inaccessibleMemOnly();
  return effect >= AsmEffect::ReadsMemory ? state | llvm::MemoryEffects::readOnly() : state;
}

// The indices of the call's arguments that have an immediate constraint.
std::vector<unsigned> immediatesOf(const llvm::InlineAsm& assembly) {
  std::vector<unsigned> immediates;
  unsigned index = 0;
  for (const llvm::InlineAsm::ConstraintInfo& operand : assembly.ParseConstraints()) {
    if (!operand.hasArg()) continue;
    if (llvm::is_contained(operand.Codes, "n") || llvm::is_contained(operand.Codes, "i"))
      immediates.push_back(index);
    ++index;
  }
  return immediates;
}

}  // namespace

void widenAsmImmediates(llvm::Module& module, Changes& changes) {
  const auto isBool = [](const llvm::Value* value) { return value->getType()->isIntegerTy(1); };
  for (llvm::CallInst* call : instructionsOf<llvm::CallInst>(module)) {
    const llvm::InlineAsm* assembly = inlineAsmOf(*call);
    if (!assembly || llvm::none_of(call->args(), isBool)) continue;
    llvm::IRBuilder<> builder(call);
    std::vector<llvm::Type*> types = call->getFunctionType()->params();
    for (const unsigned index : immediatesOf(*assembly)) {
      if (!isBool(call->getArgOperand(index))) continue;
      types[index] = builder.getInt32Ty();
      call->setArgOperand(index, builder.CreateZExt(call->getArgOperand(index), types[index]));
      changes.record(*call, "widened a bool");
    }
    setAsm(*call, llvm::FunctionType::get(call->getType(), types, false),
           assembly->hasSideEffects());
  }
}

void orderInlineAsm(llvm::Module& module, Changes& changes) {
  for (llvm::CallInst* call : instructionsOf<llvm::CallInst>(module)) {
    const llvm::InlineAsm* assembly = inlineAsmOf(*call);
    if (!assembly || assembly->hasSideEffects()) continue;
    const AsmEffect effect = effectOfAsm(assembly->getAsmString());
    if (effect == AsmEffect::Arithmetic) continue;
    if (effect < AsmEffect::WritesState && call->onlyReadsMemory())
      call->setMetadata(removableMark, llvm::MDNode::get(module.getContext(), {}));
    if (effect != AsmEffect::Unknown) call->addFnAttr(llvm::Attribute::WillReturn);
    call->setMemoryEffects(call->getMemoryEffects() | memoryEffectsOf(effect));
    setAsm(*call, call->getFunctionType(), /*hasSideEffects=*/true);
    changes.record(*call, "stays in its place");
  }
}

void dropUnusedAsm(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  const unsigned mark = function.getContext().getMDKindID(removableMark);
  // Backwards, so that a statement goes before those that only it uses.
  for (llvm::BasicBlock& block : llvm::reverse(function)) {
    for (llvm::Instruction& statement : llvm::make_early_inc_range(llvm::reverse(block))) {
      if (!statement.use_empty() || !statement.hasMetadata(mark)) continue;
      changes.record(statement, "unused");
      statement.eraseFromParent();
    }
  }
}

}  // namespace reedcc
