#include "passes/Utilities.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>

#include <llvm/IR/ReplaceConstant.h>

namespace reedcc {

std::vector<llvm::Function*> calleesFirst(llvm::Module& module) {
  std::vector<llvm::Function*> order;
  const llvm::CallGraph graph(module);
  for (auto group = llvm::scc_begin(&graph); !group.isAtEnd(); ++group)
    if (llvm::Function* function = group->front()->getFunction(); function && !group.hasCycle())
      order.push_back(function);
  return order;
}

static llvm::CallInst* callAsm(llvm::IRBuilder<>& builder, llvm::Type* result, llvm::StringRef text,
                               llvm::StringRef constraints, llvm::ArrayRef<llvm::Value*> operands,
                               bool isVolatile) {
  std::vector<llvm::Type*> types;
  for (const llvm::Value* operand : operands) types.push_back(operand->getType());
  return builder.CreateCall(llvm::InlineAsm::get(llvm::FunctionType::get(result, types, false),
                                                 text, constraints, isVolatile),
                            operands);
}

llvm::CallInst* callVolatileAsm(llvm::IRBuilder<>& builder, llvm::Type* result,
                                llvm::StringRef text, llvm::StringRef constraints,
                                llvm::ArrayRef<llvm::Value*> operands) {
  return callAsm(builder, result, text, constraints, operands, /*isVolatile=*/true);
}

llvm::CallInst* callPureAsm(llvm::IRBuilder<>& builder, llvm::Type* result, llvm::StringRef text,
                            llvm::StringRef constraints, llvm::ArrayRef<llvm::Value*> operands) {
  llvm::CallInst* call =
      callAsm(builder, result, text, constraints, operands, /*isVolatile=*/false);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

llvm::Function& changeType(llvm::Function& function, llvm::FunctionType* type) {
  auto* changed = llvm::Function::Create(type, function.getLinkage());
  function.getParent()->getFunctionList().insert(function.getIterator(), changed);
  changed->copyAttributesFrom(&function);
  changed->copyMetadata(&function, 0);
  changed->setComdat(function.getComdat());
  changed->takeName(&function);
  changed->splice(changed->begin(), &function);
  for (auto [old, parameter] : llvm::zip(function.args(), changed->args())) {
    old.mutateType(parameter.getType());
    old.replaceAllUsesWith(&parameter);
  }
  function.replaceAllUsesWith(changed);
  function.eraseFromParent();
  return *changed;
}

void replaceWithLocalCopies(llvm::GlobalVariable& variable,
                            llvm::function_ref<llvm::Value*(llvm::Function&)> makeCopy) {
  llvm::convertUsersOfConstantsToInstructions({&variable});
  llvm::DenseMap<llvm::Function*, llvm::Value*> copies;
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (!user) continue;
    llvm::Value*& copy = copies[user->getFunction()];
    if (!copy) copy = makeCopy(*user->getFunction());
    if (llvm::isa<llvm::AddrSpaceCastInst>(user))
      replace(*user, copy);
    else if (variable.getType() == copy->getType())
      use.set(copy);
  }
  variable.removeDeadConstantUsers();
  if (variable.use_empty()) variable.eraseFromParent();
}

}  // namespace reedcc
