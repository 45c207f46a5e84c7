// Once two equal calls of libdevice are inlined, LLVM merges their first halves and not their
// branches. So the second is partly computed again, from values that hold registers until then.
// This merges the calls while they are calls.
//
//   %a = call @__nv_exp(%x);  …  %b = call @__nv_exp(%x)  ->  %a = call @__nv_exp(%x)
//
// Without a pointer among its parameters, a function of libdevice follows from its arguments alone.
// LLVM's own EarlyCSE does the work, once the calls say so.
#include <llvm/Transforms/Scalar/EarlyCSE.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

bool isPureMath(const Function& function) {
  const auto isNumber = [](const Type* type) {
    return type->isFloatingPointTy() || type->isIntegerTy();
  };
  return function.getName().starts_with("__nv_") && function.getReturnType()->isFloatingPointTy() &&
         !function.arg_empty() && all_of(function.getFunctionType()->params(), isNumber);
}

}  // namespace

void mergeMathCalls(Function& function, FunctionAnalysisManager& analyses, Changes& changes) {
  SmallVector<WeakVH> calls;
  SmallPtrSet<const Function*, 8> callees;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || !isPureMath(*callee)) continue;
    calls.emplace_back(call);
    callees.insert(callee);
  }
  if (callees.size() == calls.size()) return;
  for (Value* value : calls) {
    auto* call = cast<CallInst>(value);
    call->setDoesNotAccessMemory();
    // clang marks every function so.
    call->setNotConvergent();
    call->getCalledFunction()->setNotConvergent();
  }
  analyses.invalidate(function, EarlyCSEPass().run(function, analyses));
  if (const size_t merged = count(calls, nullptr))
    changes.record(function, "merged " + Twine(merged) + " calls");
}

}  // namespace reedcc
