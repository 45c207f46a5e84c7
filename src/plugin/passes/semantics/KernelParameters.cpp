// Keeps kernel parameters where the launch put them. A copy costs every thread local memory, and
// for a __grid_constant__ parameter it also gives the wrong address.
//
//   address-grid-constants  @k(i32 "nvvm.grid_constant" %n), stored to an alloca whose address
//                           is used  ->  @k(ptr byval(i32) "nvvm.grid_constant" %n)
//   const-grid-constants    ptr byval(%T) "reedcc-const"  ->  … "nvvm.grid_constant"
//   noalias-parameters      ptr byval(%T)  ->  ptr noalias byval(%T)
//
// A scalar and a block of its size take the same bytes of the launch. Threads may share a
// parameter that none of them changes. Nothing else can point to a parameter at a kernel's entry.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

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
  auto* widening = llvm::dyn_cast<llvm::ZExtInst>(spill.getValueOperand());
  spill.eraseFromParent();
  if (widening) widening->eraseFromParent();
  llvm::Function& changed =
      changeType(kernel, llvm::FunctionType::get(kernel.getReturnType(), types, false));

  llvm::LLVMContext& context = changed.getContext();
  llvm::AttrBuilder block(context);
  block.addByValAttr(slot->getAllocatedType()).addAlignmentAttr(slot->getAlign());
  block.addAttribute("nvvm.grid_constant");
  changed.setAttributes(changed.getAttributes()
                            .removeParamAttributes(context, index)
                            .addParamAttributes(context, index, block));
  replace(*slot, changed.getArg(index));
  return changed;
}

// Writing to a const parameter is undefined, but nvcc lets a cast do it.
bool isVisiblyWritten(const llvm::Argument& parameter) {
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

}  // namespace

void addressGridConstants(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (!isKernel(function)) continue;
    llvm::Function* kernel = &function;
    for (unsigned index = 0; index < kernel->arg_size(); ++index) {
      llvm::StoreInst* spill = findSpillWhoseAddressIsTaken(*kernel->getArg(index));
      if (!spill) continue;
      kernel = &passAsBlock(*kernel, index, *spill);
      changes.record(*kernel, "parameter " + llvm::Twine(index) + " is passed as a block");
    }
  }
}

// Libraries leave out __grid_constant__ when the compiler is clang, and still hand the address of a
// tensor map in a const parameter to the hardware, which cannot read local memory.
void markConstGridConstants(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (!isKernel(function)) continue;
    for (llvm::Argument& parameter : function.args()) {
      if (!parameter.hasAttribute(fact::constant) || isVisiblyWritten(parameter)) continue;
      parameter.addAttr(llvm::Attribute::get(module.getContext(), "nvvm.grid_constant"));
      changes.record(function, "a const parameter stays in place");
    }
  }
}

// LLVM reads through a copy of a parameter once it knows that nothing writes to the original.
void markParametersNoAlias(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (!isKernel(function)) continue;
    for (llvm::Argument& parameter : function.args()) {
      if (!parameter.hasByValAttr()) continue;
      parameter.addAttr(llvm::Attribute::NoAlias);
      changes.record(function, "a parameter may be read in place");
    }
  }
}

}  // namespace reedcc
