// LLVM weighs inlining by size. On a GPU a call also forces whatever its pointers reach into local
// memory, and ptxas runs wgmma instructions one at a time in a kernel that has a call. So, as with
// nvcc, such a function is inlined however large it is, and so is one that has a single call.
//
//   define @step(ptr %sums) { … }  ->  define @step(ptr %sums) alwaysinline { … }
//
// This only asks, after the function has been simplified and before its callers are. LLVM's inliner
// does the work, and judges whether it is legal.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// In instructions, over all calls. It keeps a tree of calls from growing without bound.
constexpr uint64_t kMostAddedSize = 60'000;
constexpr unsigned kDeepestCaller = 4;

SmallVector<CallBase*> callsOf(Function& function) {
  SmallVector<CallBase*> calls;
  for (User* user : function.users())
    if (auto* call = dyn_cast<CallBase>(user); call && call->getCalledFunction() == &function)
      calls.push_back(call);
  return calls;
}

bool isRecursive(const Function& function) {
  SetVector<const Function*> reached;
  reached.insert(&function);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Instruction& instruction : instructions(reached[next])) {
      const auto* call = dyn_cast<CallBase>(&instruction);
      const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
      if (callee == &function) return true;
      if (callee != nullptr) reached.insert(callee);
    }
  }
  return false;
}

// The callers are not simplified yet, so a pointer that comes from memory may be a local's too.
bool mayReachLocals(Argument& parameter, unsigned depth = 0) {
  if (!parameter.getType()->isPointerTy() || parameter.use_empty()) return false;
  return depth == kDeepestCaller || any_of(callsOf(*parameter.getParent()), [&](CallBase* call) {
           Value* pointer = call->getArgOperand(parameter.getArgNo());
           const Space space = spaceOf(pointer);
           if (space != Space::Unknown) return space != Space::Global && space != Space::Constant;
           auto* passedOn = dyn_cast<Argument>(getUnderlyingObject(pointer));
           return passedOn == nullptr || mayReachLocals(*passedOn, depth + 1);
         });
}

bool holdsWarpgroupState(const Instruction& instruction) {
  const InlineAsm* assembly = inlineAsmOf(instruction);
  if (assembly == nullptr) return false;
  const StringRef text = assembly->getAsmString();
  return text.contains("wgmma.") || text.contains("tcgen05.") || text.contains("setmaxnreg.");
}

}  // namespace

void forceInlining(Function& function, FunctionAnalysisManager&, Changes& changes) {
  if (function.hasFnAttribute(Attribute::NoInline) ||
      function.hasFnAttribute(Attribute::AlwaysInline) || function.isInterposable() ||
      isKernel(function))
    return;
  const size_t calls = callsOf(function).size();
  if (calls == 0 || uint64_t{function.getInstructionCount()} * (calls - 1) > kMostAddedSize) return;
  const bool gains =
      calls == 1 || any_of(instructions(function), holdsWarpgroupState) ||
      any_of(function.args(), [](Argument& parameter) { return mayReachLocals(parameter); });
  if (!gains || isRecursive(function)) return;
  function.addFnAttr(Attribute::AlwaysInline);
  changes.record(function, "is to be inlined");
}

}  // namespace reedcc
