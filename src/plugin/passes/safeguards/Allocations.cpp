// LLVM drops an allocation that is only tested and freed, and answers the test with "it worked".
// The device heap is small, and programs probe it in just that way.
//
//   declare ptr @malloc(i64)  ->  declare ptr @malloc(i64) nobuiltin
//
// The call is then an ordinary one, as it is for nvcc. The device's operator new calls malloc.
#include "passes/Utilities.h"

namespace reedcc {

void keepAllocations(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    if (name != "malloc" && !name.starts_with("_Znw") && !name.starts_with("_Zna")) continue;
    function.addFnAttr(llvm::Attribute::NoBuiltin);
    for (llvm::User* user : function.users())
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user))
        call->removeFnAttr(llvm::Attribute::Builtin);
    changes.record(function, "may fail");
  }
}

}  // namespace reedcc
