// Keeps a breakpoint that is meant for device code from stopping the host. Until the device code is
// loaded, cuda-gdb knows only the host's symbols and lines.
//
// It passes over a kernel's launch stub if some other function has the stub's name behind
// "__device_stub_", as in nvcc's objects:
//
//   define void @_Z1kv() "reedcc-kernel"  ->  … and define internal void @__device_stub__Z1kv()
//
// And it moves a breakpoint on a line without code to the next line that has some, which may be in
// main. So one more function has an instruction on the last line of each device function.
//
// Nothing calls these functions, and no other file can name them.
#include <llvm/IR/DIBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

// Its one block is empty.
llvm::Function& addUncalledFunction(llvm::Module& module, const llvm::Twine& name) {
  llvm::LLVMContext& context = module.getContext();
  auto* function =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                             llvm::GlobalValue::InternalLinkage, name, module);
  function->addFnAttr(llvm::Attribute::NoInline);
  function->addFnAttr(llvm::Attribute::OptimizeNone);
  function->addFnAttr(llvm::Attribute::NoProfile);
  llvm::BasicBlock::Create(context, "", function);
  return *function;
}

llvm::Function& addLines(llvm::Module& module, llvm::DICompileUnit& unit,
                         const llvm::NamedMDNode& ends) {
  llvm::Function& function = addUncalledFunction(module, "__reedcc_device_lines");
  llvm::DIBuilder debug(module, /*AllowUnresolved=*/false, &unit);
  llvm::DISubprogram* scope = debug.createFunction(
      unit.getFile(), function.getName(), "", unit.getFile(), /*LineNo=*/0,
      debug.createSubroutineType(debug.getOrCreateTypeArray({})), /*ScopeLine=*/0,
      llvm::DINode::FlagArtificial,
      llvm::DISubprogram::SPFlagDefinition | llvm::DISubprogram::SPFlagLocalToUnit);
  function.setSubprogram(scope);
  llvm::IRBuilder<> builder(&function.front());
  for (const llvm::MDNode* end : ends.operands()) {
    llvm::DIFile* file = debug.createFile(
        llvm::cast<llvm::MDString>(end->getOperand(0))->getString(), unit.getDirectory());
    const uint64_t line =
        llvm::mdconst::extract<llvm::ConstantInt>(end->getOperand(1))->getZExtValue();
    builder.SetCurrentDebugLocation(llvm::DILocation::get(
        module.getContext(), line, 0, debug.createLexicalBlockFile(scope, file)));
    builder.CreateIntrinsic(llvm::Intrinsic::debugtrap, {});
  }
  builder.CreateRetVoid();
  debug.finalizeSubprogram(scope);
  return function;
}

}  // namespace

void markDeviceCodeForDebugger(llvm::Module& module, Changes& changes) {
  const llvm::NamedMDNode* ends = module.getNamedMetadata(fact::deviceFunctionEnds);
  if (!ends) return;
  std::vector<llvm::GlobalValue*> added;
  for (llvm::Function* stub : llvm::to_vector(llvm::make_pointer_range(module))) {
    if (stub->isDeclaration() || !stub->hasFnAttribute(fact::kernel)) continue;
    llvm::Function& marker = addUncalledFunction(module, "__device_stub_" + stub->getName());
    llvm::IRBuilder<>(&marker.front()).CreateRetVoid();
    added.push_back(&marker);
  }
  if (!module.debug_compile_units().empty() && ends->getNumOperands() != 0)
    added.push_back(&addLines(module, **module.debug_compile_units_begin(), *ends));
  for (llvm::GlobalValue* function : added) changes.record(*function, "added for cuda-gdb");
  if (!added.empty()) llvm::appendToUsed(module, added);
}

}  // namespace reedcc
