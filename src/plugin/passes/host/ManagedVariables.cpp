// On the host, the symbol of a __managed__ variable is a pointer, which the runtime fills in when
// it loads the device code. Each use first makes sure of that, and then follows the pointer.
//
//   @v = global i32 0                 @v = global ptr null
//   load i32, ptr @v              ->  load i32, ptr (call @__reedcc_managed_address(@v))
//   __cudaRegisterVar(…, @v, …)       __cudaRegisterManagedVar(…, @v, …)
//
// Every use is rewritten, in every file that declares the variable, as nvcc's objects expect.
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "passes/Utilities.h"
#include "passes/semantics/Annotations.h"

namespace reedcc {
namespace {

constexpr int defaultConstructorPriority = 65535;

// The function that the runtime calls with this file's handle.
llvm::Function* findRegistration(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.getName().starts_with("__cudaRegisterLinkedBinary") && !function.use_empty())
      return llvm::dyn_cast<llvm::Function>(function.user_back()->getOperand(0));
  }
  return module.getFunction("__cuda_register_globals");
}

llvm::GlobalVariable* addVariable(llvm::Module& module, llvm::Type* type, const char* name) {
  return new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                  llvm::Constant::getNullValue(type), name);
}

llvm::Function* addFunction(llvm::Module& module, llvm::FunctionType* type, const char* name) {
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module);
  function->setDoesNotThrow();
  llvm::BasicBlock::Create(module.getContext(), "", function);
  return function;
}

// void* follow(void** symbol) { if (!loaded) loaded = __cudaInitModule(handle); return *symbol; }
llvm::Function* addFollower(llvm::Module& module) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Type* pointer = builder.getPtrTy();
  llvm::Type* byte = builder.getInt8Ty();
  llvm::GlobalVariable* handle = addVariable(module, pointer, "__reedcc_module_handle");
  llvm::GlobalVariable* loaded = addVariable(module, byte, "__reedcc_module_loaded");
  if (llvm::Function* registration = findRegistration(module)) {
    builder.SetInsertPoint(registration->getEntryBlock().begin());
    builder.CreateStore(registration->getArg(0), handle);
  }

  llvm::Function* follow = addFunction(module, llvm::FunctionType::get(pointer, {pointer}, false),
                                       "__reedcc_managed_address");
  auto* load = llvm::BasicBlock::Create(module.getContext(), "", follow);
  auto* done = llvm::BasicBlock::Create(module.getContext(), "", follow);
  builder.SetInsertPoint(&follow->getEntryBlock());
  llvm::LoadInst* state = builder.CreateLoad(byte, loaded);
  state->setAtomic(llvm::AtomicOrdering::Acquire);
  builder.CreateCondBr(builder.CreateIsNull(state), load, done);
  builder.SetInsertPoint(load);
  llvm::Value* outcome =
      builder.CreateCall(module.getOrInsertFunction("__cudaInitModule", byte, pointer),
                         {builder.CreateLoad(pointer, handle)});
  builder.CreateStore(outcome, loaded)->setAtomic(llvm::AtomicOrdering::Release);
  builder.CreateBr(done);
  builder.SetInsertPoint(done);
  builder.CreateRet(builder.CreateLoad(pointer, follow->getArg(0)));
  return follow;
}

llvm::Instruction* placeBefore(const llvm::Use& use) {
  if (const auto* merge = llvm::dyn_cast<llvm::PHINode>(use.getUser()))
    return merge->getIncomingBlock(use)->getTerminator();
  return llvm::dyn_cast<llvm::Instruction>(use.getUser());
}

// clang takes the address for a constant, and so puts it into initial values. They must be
// written at run time: those behind local arrays where they are read, the others at the start.
void deferInitialValues(llvm::GlobalVariable& variable) {
  llvm::Module& module = *variable.getParent();
  llvm::SetVector<llvm::Constant*> holders;
  holders.insert(&variable);
  for (size_t next = 0; next < holders.size(); ++next) {
    if (next > 0 && llvm::isa<llvm::GlobalValue>(holders[next])) continue;
    for (llvm::User* user : holders[next]->users()) {
      if (auto* constant = llvm::dyn_cast<llvm::Constant>(user)) holders.insert(constant);
    }
  }
  std::vector<llvm::GlobalVariable*> globals;
  for (llvm::Constant* holder : llvm::drop_begin(holders)) {
    if (auto* global = llvm::dyn_cast<llvm::GlobalVariable>(holder)) globals.push_back(global);
  }
  for (llvm::GlobalVariable* global : globals) {
    llvm::Constant* value = global->getInitializer();
    if (global->hasPrivateLinkage() && global->isConstant()) {
      llvm::convertUsersOfConstantsToInstructions({global}, nullptr, false);
      for (llvm::Instruction* place : llvm::map_to_vector(global->uses(), placeBefore)) {
        if (place) llvm::IRBuilder<>(place).CreateStore(value, global);
      }
    } else {
      llvm::IRBuilder<> builder(module.getContext());
      llvm::Function* constructor = addFunction(
          module, llvm::FunctionType::get(builder.getVoidTy(), false), "__reedcc_managed_initial");
      builder.SetInsertPoint(&constructor->getEntryBlock());
      builder.CreateStore(value, global);
      builder.CreateRetVoid();
      llvm::appendToGlobalCtors(module, constructor, defaultConstructorPriority);
    }
    global->setConstant(false);
    global->setInitializer(llvm::Constant::getNullValue(global->getValueType()));
  }
}

void replaceWithPointer(llvm::GlobalVariable& variable, llvm::Function& follow) {
  llvm::Module& module = *variable.getParent();
  llvm::PointerType* type = variable.getType();
  auto* symbol = new llvm::GlobalVariable(
      module, type, false, variable.getLinkage(),
      variable.isDeclaration() ? nullptr : llvm::ConstantPointerNull::get(type));
  symbol->takeName(&variable);
  symbol->setVisibility(variable.getVisibility());
  symbol->setDSOLocal(variable.isDSOLocal());
  symbol->setComdat(variable.getComdat());

  llvm::removeFromUsedLists(module, [&](llvm::Constant* used) { return used == &variable; });
  variable.removeDeadConstantUsers();
  deferInitialValues(variable);
  llvm::convertUsersOfConstantsToInstructions({&variable});
  const llvm::Function* registerPlain = module.getFunction("__cudaRegisterVar");
  llvm::DenseMap<llvm::Instruction*, llvm::Value*> addresses;
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
    if (call && call->getCalledOperand() == registerPlain) {
      call->setCalledFunction(
          module.getOrInsertFunction("__cudaRegisterManagedVar", call->getFunctionType()));
      use.set(symbol);
    } else if (llvm::Instruction* place = placeBefore(use)) {
      llvm::Value*& address = addresses[place];
      if (!address) address = llvm::IRBuilder<>(place).CreateCall(&follow, {symbol});
      use.set(address);
    }
  }
  variable.removeDeadConstantUsers();
  variable.eraseFromParent();
}

}  // namespace

void lowerManagedVariables(llvm::Module& module, Changes& changes) {
  const std::vector<Annotation> annotations = takeAnnotations(module);
  for (const Annotation& annotation : annotations)
    changes.record(*annotation.target, "dropped " + annotation.name);
  const std::vector<llvm::GlobalVariable*> variables = managedVariables(module, annotations);
  if (variables.empty()) return;
  llvm::Function* follow = addFollower(module);
  for (llvm::GlobalVariable* variable : variables) {
    changes.record(*variable, "reached through a pointer");
    replaceWithPointer(*variable, *follow);
  }
}

}  // namespace reedcc
