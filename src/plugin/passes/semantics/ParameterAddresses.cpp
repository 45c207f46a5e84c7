// The back end moves every use of a kernel's class parameter into the parameter space, unless the
// address escapes. It overlooks comparisons, as in `if (&other != this)`, and a few rarer uses. It
// then compares addresses of two spaces, or crashes. A cast to an integer does count as an escape:
//
//   icmp eq ptr %parameter, %other  ->  icmp eq ptr (inttoptr (ptrtoint %parameter)), %other
//
// The casts give back the same address. This runs last, since any simplification removes them.
#include <llvm/ADT/SetVector.h>

#include "passes/Utilities.h"

namespace reedcc {

void exposeParameterAddresses(llvm::Function& function, llvm::FunctionAnalysisManager&,
                              Changes& changes) {
  if (!isKernel(function)) return;
  llvm::SetVector<llvm::Value*> addresses;
  for (llvm::Argument& parameter : function.args())
    if (parameter.hasByValAttr()) addresses.insert(&parameter);
  std::vector<llvm::Use*> overlooked;
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (llvm::Use& use : addresses[next]->uses()) {
      llvm::User* user = use.getUser();
      if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user))
        addresses.insert(user);
      else if (!llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::CallBase, llvm::CastInst>(user))
        overlooked.push_back(&use);
    }
  }
  for (llvm::Use* use : overlooked) {
    auto& user = *llvm::cast<llvm::Instruction>(use->getUser());
    llvm::IRBuilder<> builder(&user);
    llvm::Type* pointer = use->get()->getType();
    llvm::Value* number =
        builder.CreatePtrToInt(use->get(), function.getDataLayout().getIntPtrType(pointer));
    use->set(builder.CreateIntToPtr(number, pointer));
    changes.record(user, "a parameter's address is made generic");
  }
}

}  // namespace reedcc
