// A class that is passed by value is built in the caller's frame, and copied from there. In a
// recursion those frames soon outgrow the stack. As an array of words it stays in registers.
//
//   call @f(ptr byval(%Vec) %v)       %words = load [3 x i32], %v;  call @f([3 x i32] %words)
//   define @f(ptr byval(%Vec) %p) ->  define @f([3 x i32] %words) { %p = alloca; store %words, %p }
//
// The function is private to the module and only called directly, so all its calls change with it.
// It still works on a copy of its own, of every byte. LLVM then removes both pieces of memory.
#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

constexpr uint64_t kMostBytes = 64;

// Null for a parameter that stays as it is.
Type* wordsFor(const Argument& parameter) {
  if (!parameter.hasByValAttr()) return nullptr;
  const uint64_t bytes =
      parameter.getPassPointeeByValueCopySize(parameter.getParent()->getDataLayout());
  const uint64_t word = std::min<uint64_t>(parameter.getParamAlign().valueOrOne().value(), 8);
  if (bytes > kMostBytes || word < 4 || bytes % word != 0) return nullptr;
  return ArrayType::get(IntegerType::get(parameter.getContext(), 8 * word), bytes / word);
}

bool isOnlyCalled(const Function& function) {
  return function.hasLocalLinkage() && !function.isVarArg() && !function.hasOptNone() &&
         all_of(function.uses(), [&](const Use& use) {
           const auto* call = dyn_cast<CallInst>(use.getUser());
           return call != nullptr && call->isCallee(&use) && !call->isMustTailCall() &&
                  call->getFunctionType() == function.getFunctionType();
         });
}

void passAsWords(Function& old, unsigned index, Type* words) {
  LLVMContext& context = old.getContext();
  const Align alignment = old.getParamAlign(index).valueOrOne();
  SmallVector<Type*> types(old.getFunctionType()->params());
  Type* pointer = std::exchange(types[index], words);
  old.setAttributes(old.getAttributes().removeParamAttributes(context, index));
  Function& function = changeType(old, FunctionType::get(old.getReturnType(), types, false));

  Argument* parameter = function.getArg(index);
  IRBuilder<> builder(&function.front().front());
  AllocaInst* copy = builder.CreateAlloca(words);
  copy->setAlignment(alignment);
  parameter->mutateType(pointer);
  parameter->replaceAllUsesWith(copy);
  parameter->mutateType(words);
  builder.CreateAlignedStore(parameter, copy, alignment);
  // A call that is marked `tail` promises to touch no local of its caller's.
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<CallInst>(&instruction)) call->setTailCall(false);

  for (User* user : function.users()) {
    auto* call = cast<CallInst>(user);
    Value* source = call->getArgOperand(index);
    call->mutateFunctionType(function.getFunctionType());
    call->setAttributes(call->getAttributes().removeParamAttributes(context, index));
    call->setArgOperand(index, IRBuilder<>(call).CreateAlignedLoad(words, source, alignment));
  }
}

}  // namespace

void passClassesInRegisters(Module& module, Changes& changes) {
  for (const std::string& name : to_vector(
           map_range(module, [](const Function& function) { return function.getName().str(); }))) {
    for (unsigned index = 0; index < module.getFunction(name)->arg_size(); ++index) {
      Function& function = *module.getFunction(name);
      Type* words = wordsFor(*function.getArg(index));
      if (words == nullptr || isKernel(function) || !isOnlyCalled(function)) continue;
      changes.record(function, "takes parameter " + Twine(index) + " in registers");
      passAsWords(function, index, words);
    }
  }
}

}  // namespace reedcc
