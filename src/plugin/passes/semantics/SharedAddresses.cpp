// clang takes the address of a __shared__ variable for a constant, and copies
// `int* buffers[] = {front, back}` from a table. So does LLVM for a switch. PTX has no such tables.
//
//   @table = private constant [2 x ptr] [@front, @back]      %table = alloca [2 x ptr]
//   load ptr, ptr (@table + %i)                          ->  store [@front, @back], ptr %table
//
// The table is constant and private to the file, so a function can't tell it from a copy.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

std::vector<llvm::GlobalVariable*> tablesOfSharedAddresses(llvm::Module& module) {
  llvm::SetVector<llvm::Constant*> holders;
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED)
      holders.insert(&variable);
  std::vector<llvm::GlobalVariable*> tables;
  for (size_t next = 0; next < holders.size(); ++next) {
    for (llvm::User* user : holders[next]->users()) {
      auto* table = llvm::dyn_cast<llvm::GlobalVariable>(user);
      if (!table && llvm::isa<llvm::Constant>(user))
        holders.insert(llvm::cast<llvm::Constant>(user));
      if (table && table->isConstant() && table->isDiscardableIfUnused() &&
          !llvm::is_contained(tables, table))
        tables.push_back(table);
    }
  }
  return tables;
}

}  // namespace

void localizeSharedAddresses(llvm::Module& module, Changes& changes) {
  for (llvm::GlobalVariable* table : tablesOfSharedAddresses(module)) {
    changes.record(*table, "built at run time");
    replaceWithLocalCopies(*table, [&](llvm::Function& function) {
      llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
      llvm::AllocaInst* copy = builder.CreateAlloca(table->getValueType());
      copy->setAlignment(std::max(copy->getAlign(), table->getAlign().valueOrOne()));
      builder.CreateStore(table->getInitializer(), copy);
      return copy;
    });
  }
}

}  // namespace reedcc
