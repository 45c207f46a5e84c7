// An object with a copy constructor or destructor must reach a device function by address: clang
// passes a bitwise copy, so that a move from it leaves the original to release the resource again.
// nvlink also wants a returned class to be declared with its full alignment.
#include <llvm/IR/Instructions.h>

#include "SourceFacts.h"
#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

using Records = llvm::DenseMap<llvm::StructType*, RecordFacts>;

llvm::StructType* asClass(llvm::Type* type) {
  auto* record = llvm::dyn_cast_or_null<llvm::StructType>(type);
  return record && record->hasName() ? record : nullptr;
}

// A signature is a function or a call; both carry the same attributes.
template <class Signature>
void collectClasses(const Signature& signature, Records& records) {
  for (unsigned index = 0; index < signature.arg_size(); ++index) {
    if (llvm::StructType* record = asClass(signature.getParamByValType(index))) records[record];
  }
  llvm::StructType* result = asClass(signature.getFunctionType()->getReturnType());
  if (result && SourceFacts::current->isRelocatable()) records[result];
}

template <class Signature>
void correct(Signature& signature, const Records& records, const llvm::DataLayout& layout) {
  for (unsigned index = 0; index < signature.arg_size(); ++index) {
    llvm::StructType* record = asClass(signature.getAttributes().getParamByValType(index));
    if (record && records.lookup(record).passedByAddress)
      signature.removeParamAttr(index, llvm::Attribute::ByVal);
  }
  llvm::StructType* result = asClass(signature.getFunctionType()->getReturnType());
  if (result && records.lookup(result).alignment > layout.getABITypeAlign(result)) {
    signature.addRetAttr(llvm::Attribute::getWithStackAlignment(signature.getContext(),
                                                                records.lookup(result).alignment));
  }
}

}  // namespace

void followCallingConvention(llvm::Module& module) {
  const std::vector<llvm::CallBase*> calls = instructionsOf<llvm::CallBase>(module);
  auto functions = llvm::make_filter_range(
      module, [](const llvm::Function& function) { return !isKernel(function); });

  Records records;
  for (const llvm::Function& function : functions) collectClasses(function, records);
  for (const llvm::CallBase* call : calls) collectClasses(*call, records);
  SourceFacts::current->describe(records);

  for (llvm::Function& function : functions) correct(function, records, module.getDataLayout());
  for (llvm::CallBase* call : calls) correct(*call, records, module.getDataLayout());
}

}  // namespace reedcc
