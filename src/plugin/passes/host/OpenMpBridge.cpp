// Completes overlay/reedcc/openmp/bridge.h, which puts clang's OpenMP code on GCC's runtime.
//
//   define internal @__kmpc_barrier(…), unused  ->  nothing
//   @.gomp_critical_user_io.var                 ->  @.gomp_critical_user_io
//   @.gomp_critical_user_.var                   ->  null, for GCC's unnamed lock
//
// The bridge's functions are private to the file, and the locks get the names that GCC gives them.
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "passes/Passes.h"

namespace reedcc {
namespace {

bool belongsToBridge(const llvm::Value* value) {
  const auto* global = llvm::dyn_cast<llvm::GlobalValue>(value);
  return global && global->hasLocalLinkage() &&
         (global->getName().starts_with("__kmpc_") || global->getName().contains("reedccOmp"));
}

// A file without OpenMP directives must not come to need the runtime, optimised or not.
void removeUnusedParts(llvm::Module& module) {
  llvm::removeFromUsedLists(module, belongsToBridge);
  for (bool removed = true; removed;) {
    removed = false;
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      if (!belongsToBridge(&function)) continue;
      function.removeDeadConstantUsers();
      if (!function.use_empty()) continue;
      function.eraseFromParent();
      removed = true;
    }
  }
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals()))
    if (belongsToBridge(&variable) && variable.use_empty()) variable.eraseFromParent();
}

// `critical` must also exclude the threads that are in g++'s code.
void shareLocksWithGcc(llvm::Module& module) {
  for (llvm::GlobalVariable& lock : llvm::make_early_inc_range(module.globals())) {
    llvm::StringRef name = lock.getName();
    if (!name.starts_with(".gomp_critical_user_") || !name.consume_back(".var")) continue;
    if (name != ".gomp_critical_user_") {
      lock.setName(name.str());
      continue;
    }
    lock.replaceAllUsesWith(llvm::ConstantPointerNull::get(lock.getType()));
    lock.eraseFromParent();
  }
}

}  // namespace

void completeOpenMpBridge(llvm::Module& module, Changes& changes) {
  const llvm::Function* entry = module.getFunction("__kmpc_fork_call");
  if (!entry || !belongsToBridge(entry)) return;
  changes.record(*entry, "runs on GCC's runtime");
  removeUnusedParts(module);
  shareLocksWithGcc(module);
}

}  // namespace reedcc
