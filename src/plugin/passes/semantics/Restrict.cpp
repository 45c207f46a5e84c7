// __restrict__ speaks of one thread's pointers. LLVM concludes that a barrier cannot touch that
// memory either, and then drops or moves the accesses by which threads talk across it.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

bool synchronises(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (!call) return llvm::isa<llvm::FenceInst>(instruction);
  llvm::StringRef text;
  if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()))
    text = assembly->getAsmString();
  else if (const llvm::Function* callee = call->getCalledFunction(); !callee)
    return true;
  else if (callee->isIntrinsic())
    text = callee->getName();
  return text.contains("bar") || text.contains("fence");
}

llvm::SetVector<llvm::Function*> synchronisingFunctions(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> found;
  for (llvm::Function& function : module) {
    if (llvm::any_of(llvm::instructions(function), synchronises)) found.insert(&function);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    for (llvm::User* user : found[next]->users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user)) found.insert(call->getFunction());
    }
  }
  return found;
}

bool isRestrict(const llvm::Argument& parameter) {
  return parameter.hasNoAliasAttr() && !parameter.hasByValAttr() && !parameter.hasStructRetAttr();
}

}  // namespace

bool isWrittenThrough(const llvm::Argument& parameter) {
  llvm::SetVector<const llvm::Value*> pointers;
  pointers.insert(&parameter);
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (const llvm::Use& use : pointers[next]->uses()) {
      const llvm::User* user = use.getUser();
      const unsigned position = use.getOperandNo();
      if (llvm::isa<llvm::StoreInst>(user)) {
        if (position == llvm::StoreInst::getPointerOperandIndex()) return true;
      } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst, llvm::MemIntrinsic>(
                     user)) {
        if (position == 0) return true;
      } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user)) {
        const llvm::Function* callee = call->getCalledFunction();
        if (callee && position < callee->arg_size()) pointers.insert(callee->getArg(position));
        if (call->getType()->isPointerTy()) pointers.insert(call);
      } else if (user->getType()->isPointerTy() && !llvm::isa<llvm::LoadInst>(user)) {
        pointers.insert(user);
      }
    }
  }
  return false;
}

void exposeRestrictToBarriers(llvm::Module& module) {
  const auto hasRestrict = [](llvm::Function& function) {
    return llvm::any_of(function.args(), isRestrict);
  };
  if (llvm::none_of(module, hasRestrict)) return;
  for (llvm::Function* function : synchronisingFunctions(module)) {
    for (llvm::Argument& parameter : function->args()) {
      if (!isRestrict(parameter)) continue;
      if (!isKernel(*function)) {
        parameter.removeAttr(llvm::Attribute::NoAlias);
      } else if (isWrittenThrough(parameter)) {
        // A pointer that escapes is within a barrier's reach, and still apart from the others.
        llvm::BasicBlock& entry = function->getEntryBlock();
        llvm::IRBuilder<>(&entry, entry.getFirstNonPHIOrDbgOrAlloca())
            .CreateIntrinsic(llvm::Intrinsic::fake_use, {&parameter});
      }
    }
  }
}

void removeRestrictMarks(llvm::Module& module) {
  llvm::Function* mark =
      llvm::Intrinsic::getDeclarationIfExists(&module, llvm::Intrinsic::fake_use);
  while (mark && !mark->use_empty())
    llvm::cast<llvm::Instruction>(mark->user_back())->eraseFromParent();
}

}  // namespace reedcc
