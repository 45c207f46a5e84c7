// Template libraries reach their work through many layers of straight-line functions. LLVM would
// inline them all, but only after running its whole pipeline on every layer. This inlines them
// first, so that the same code is simplified once.
//
//   @k: call @outer(%x);  @outer: call @inner(%x);  @inner: add %x, 1  ->  @k: add %x, 1
//
// LLVM's own InlineFunction does the work, on functions that LLVM finds viable.
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

// In instructions. A function with one caller only moves, so it may be larger.
constexpr size_t largestCopied = 16, largestMoved = 2000;

bool holdsArray(const Type* type) {
  return type->isArrayTy() || any_of(type->subtypes(), holdsArray);
}

// Passes of LLVM and of reedcc read a restrict promise from the function itself. A struct passed by
// value would be copied, since nothing has found yet that it is only read, and a copy that is
// indexed at run time stays in local memory.
bool needsOptimiserFirst(const Function& function) {
  return any_of(function.args(), [](const Argument& one) {
    return one.hasNoAliasAttr() || (one.hasByValAttr() && holdsArray(one.getParamByValType()));
  });
}

bool isWrapper(Function& function) {
  if (function.size() != 1 || function.isInterposable() || function.hasOptNone() ||
      function.hasFnAttribute(Attribute::NoInline) || isKernel(function) ||
      needsOptimiserFirst(function))
    return false;
  const bool moves = function.hasLocalLinkage() && function.hasOneUse();
  return size_t(function.front().sizeWithoutDebug()) <= (moves ? largestMoved : largestCopied) &&
         isInlineViable(function).isSuccess();
}

}  // namespace

void inlineWrappers(Module& module, Changes& changes) {
  for (Function* function : calleesFirst(module)) {
    if (!isWrapper(*function)) continue;
    SmallVector<CallBase*> calls;
    for (User* user : function->users())
      if (auto* call = dyn_cast<CallBase>(user);
          call && call->getCalledFunction() == function && !call->isNoInline() &&
          !call->getCaller()->hasOptNone() && !is_contained(call->args(), function))
        calls.push_back(call);
    for (CallBase* call : calls) {
      changes.record(*call, "inlined " + function->getName());
      InlineFunctionInfo information;
      InlineFunction(*call, information, /*MergeAttributes=*/true);
    }
    if (function->hasLocalLinkage() && function->use_empty()) function->eraseFromParent();
  }
}

}  // namespace reedcc
