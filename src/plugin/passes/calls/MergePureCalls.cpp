// Once two equal calls are inlined, LLVM merges their first halves and not their branches. So the
// second is partly computed again, from values that hold registers until then. Macros such as
// SQUARE(f(x)) make many such pairs. This merges the calls while they are calls.
//
//   %a = call @f(%x);  …  %b = call @f(%x)  ->  %a = call @f(%x)
//
// A function follows from its arguments alone if it touches no memory and calls only functions that
// do the same. So does one of libdevice without a pointer among its parameters, whose memory is
// constant or its own. LLVM's own EarlyCSE does the work, once the calls say so.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

using Functions = SmallPtrSet<const Function*, 32>;

bool isPureMath(const Function& function) {
  const auto isNumber = [](const Type* type) {
    return type->isFloatingPointTy() || type->isIntegerTy();
  };
  return function.getName().starts_with("__nv_") && function.getReturnType()->isFloatingPointTy() &&
         !function.arg_empty() && all_of(function.getFunctionType()->params(), isNumber);
}

bool isPure(const Function& function, const Functions& pure) {
  if (isFromLibdevice(function)) return isPureMath(function);
  if (function.isDeclaration() || function.isInterposable() || function.hasOptNone() ||
      isKernel(function) || function.getAttributes().hasAttrSomewhere(Attribute::ByVal))
    return false;
  return all_of(instructions(function), [&](const Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    if (call != nullptr && pure.contains(call->getCalledFunction())) return true;
    return !isa<AllocaInst>(instruction) && !instruction.mayReadOrWriteMemory() &&
           !instruction.mayHaveSideEffects() && (call == nullptr || !call->isConvergent());
  });
}

// Returns how many calls are gone.
size_t mergeCalls(Function& caller, const Functions& pure, FunctionAnalysisManager& analyses) {
  SmallVector<WeakVH> calls;
  Functions callees;
  for (Instruction& instruction : instructions(caller)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr || !pure.contains(call->getCalledFunction())) continue;
    calls.emplace_back(call);
    callees.insert(call->getCalledFunction());
  }
  if (callees.size() == calls.size()) return 0;
  for (Value* value : calls) {
    auto* call = cast<CallInst>(value);
    call->setDoesNotAccessMemory();
    // clang marks every function so.
    call->setNotConvergent();
    call->getCalledFunction()->setNotConvergent();
  }
  EarlyCSEPass().run(caller, analyses);
  analyses.clear();
  return count(calls, nullptr);
}

}  // namespace

void mergePureCalls(Module& module, Changes& changes) {
  FunctionAnalysisManager analyses;
  PassBuilder().registerFunctionAnalyses(analyses);
  Functions pure;
  for (Function* function : calleesFirst(module)) {
    if (isPure(*function, pure)) pure.insert(function);
    if (function->hasOptNone()) continue;
    if (const size_t merged = mergeCalls(*function, pure, analyses))
      changes.record(*function, "merged " + Twine(merged) + " calls");
  }
}

}  // namespace reedcc
