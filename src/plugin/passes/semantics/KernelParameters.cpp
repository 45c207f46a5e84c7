// Keeps kernel parameters where the launch put them. A copy costs every thread local memory, and
// for a __grid_constant__ parameter it also gives the wrong address.
#include <llvm/IR/Instructions.h>

#include "SourceFacts.h"
#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

// The store with which clang gives a scalar parameter an address. A bool is widened first.
llvm::StoreInst* findSpill(llvm::Value& parameter) {
  if (!parameter.hasOneUse()) return nullptr;
  llvm::User* user = *parameter.user_begin();
  if (llvm::isa<llvm::ZExtInst>(user)) return findSpill(*user);
  auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
  return store && llvm::isa<llvm::AllocaInst>(store->getPointerOperand()) ? store : nullptr;
}

llvm::StoreInst* findSpillWhoseAddressIsTaken(llvm::Argument& parameter) {
  if (parameter.hasByValAttr() || !parameter.hasAttribute("nvvm.grid_constant")) return nullptr;
  llvm::StoreInst* spill = findSpill(parameter);
  const bool taken = spill && llvm::any_of(spill->getPointerOperand()->users(), [&](auto* user) {
                       return user != spill && !llvm::isa<llvm::LoadInst>(user);
                     });
  return taken ? spill : nullptr;
}

// Only a parameter that is passed as a block of bytes has an address in the parameter space.
llvm::Function& passAsBlock(llvm::Function& kernel, unsigned index, llvm::StoreInst& spill) {
  auto* slot = llvm::cast<llvm::AllocaInst>(spill.getPointerOperand());
  std::vector<llvm::Type*> types = kernel.getFunctionType()->params();
  types[index] = slot->getType();
  auto* changed = llvm::Function::Create(
      llvm::FunctionType::get(kernel.getReturnType(), types, false), kernel.getLinkage());
  kernel.getParent()->getFunctionList().insert(kernel.getIterator(), changed);
  changed->copyAttributesFrom(&kernel);
  changed->copyMetadata(&kernel, 0);
  changed->setComdat(kernel.getComdat());
  changed->takeName(&kernel);
  changed->splice(changed->begin(), &kernel);

  llvm::LLVMContext& context = kernel.getContext();
  llvm::AttrBuilder block(context);
  block.addByValAttr(slot->getAllocatedType()).addAlignmentAttr(slot->getAlign());
  block.addAttribute("nvvm.grid_constant");
  changed->setAttributes(kernel.getAttributes()
                             .removeParamAttributes(context, index)
                             .addParamAttributes(context, index, block));

  auto* widening = llvm::dyn_cast<llvm::ZExtInst>(spill.getValueOperand());
  spill.eraseFromParent();
  if (widening) widening->eraseFromParent();
  replace(*slot, changed->getArg(index));
  for (llvm::Argument& parameter : kernel.args()) {
    if (parameter.getArgNo() != index)
      parameter.replaceAllUsesWith(changed->getArg(parameter.getArgNo()));
  }
  kernel.replaceAllUsesWith(changed);
  kernel.eraseFromParent();
  return *changed;
}

}  // namespace

void shareGridConstants(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (!isKernel(function)) continue;
    llvm::Function* kernel = &function;
    for (unsigned index = 0; index < kernel->arg_size(); ++index) {
      if (llvm::StoreInst* spill = findSpillWhoseAddressIsTaken(*kernel->getArg(index)))
        kernel = &passAsBlock(*kernel, index, *spill);
    }
  }
}

// Libraries leave out __grid_constant__ when the compiler is clang, and still hand the address of a
// tensor map in a const parameter to the hardware, which cannot read local memory.
void shareConstParameters(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!isKernel(function)) continue;
    for (llvm::Argument& parameter : function.args()) {
      if (parameter.hasByValAttr() &&
          SourceFacts::current->isConstParameter(function.getName(), parameter.getArgNo()) &&
          !isWrittenThrough(parameter))
        parameter.addAttr(llvm::Attribute::get(module.getContext(), "nvvm.grid_constant"));
    }
  }
}

// LLVM reads through a copy of a parameter once it knows that nothing writes to the original.
void readParametersInPlace(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!isKernel(function)) continue;
    for (llvm::Argument& parameter : function.args()) {
      if (parameter.hasByValAttr()) parameter.addAttr(llvm::Attribute::NoAlias);
    }
  }
}

}  // namespace reedcc
