// An object with a copy constructor or destructor must reach a device function by address: clang
// passes a bitwise copy, so that a move from it leaves the original to release the resource again.
// nvlink also wants a returned class to be declared with its full alignment.
//
//   declare void @f(ptr byval(%Handle) %h)  ->  declare void @f(ptr %h)
//   declare %Wide @g()                      ->  declare alignstack(16) %Wide @g()
//
// The caller already builds a temporary for the parameter and destroys it afterwards, as the
// Itanium ABI has it. Functions and calls, indirect ones too, change by the class alone, so they
// agree.
#include <llvm/IR/Instructions.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

struct ClassFacts {
  bool passedByAddress = false;
  llvm::Align alignment;
};
using Classes = llvm::DenseMap<llvm::Type*, ClassFacts>;

Classes readClasses(const llvm::NamedMDNode& list) {
  Classes classes;
  for (const llvm::MDNode* entry : list.operands()) {
    const auto number = [&](unsigned index) {
      return llvm::mdconst::extract<llvm::ConstantInt>(entry->getOperand(index))->getZExtValue();
    };
    classes[llvm::mdconst::extract<llvm::Constant>(entry->getOperand(0))->getType()] = {
        number(1) != 0, llvm::Align(number(2))};
  }
  return classes;
}

// A signature is a function or a call; both carry the same attributes.
template <class Signature>
void correct(Signature& signature, const Classes& classes, Changes& changes) {
  for (unsigned index = 0; index < signature.arg_size(); ++index) {
    llvm::Type* type = signature.getAttributes().getParamByValType(index);
    if (!type || !classes.lookup(type).passedByAddress) continue;
    signature.removeParamAttr(index, llvm::Attribute::ByVal);
    changes.record(signature, "passed a class by address");
  }
  llvm::Type* result = signature.getFunctionType()->getReturnType();
  const llvm::Align alignment = classes.lookup(result).alignment;
  if (alignment == 1 || alignment <= signature.getDataLayout().getABITypeAlign(result)) return;
  signature.addRetAttr(llvm::Attribute::getWithStackAlignment(signature.getContext(), alignment));
  changes.record(signature, "aligned the returned class");
}

}  // namespace

void followCallingConvention(llvm::Module& module, Changes& changes) {
  const llvm::NamedMDNode* list = module.getNamedMetadata(fact::classes);
  if (!list) return;
  const Classes classes = readClasses(*list);
  for (llvm::Function& function : module)
    if (!isKernel(function)) correct(function, classes, changes);
  for (llvm::CallBase* call : instructionsOf<llvm::CallBase>(module))
    correct(*call, classes, changes);
}

}  // namespace reedcc
