// Lets cuda-gdb find the variables of unoptimised device code.
//
// A class parameter gets a copy in the frame. The back end would describe it by a register that
// holds its address, which cuda-gdb can't follow:
//
//   @f(ptr byval(%T) %p), #dbg_declare(ptr %p)  ->  %copy = alloca %T, #dbg_declare(ptr %copy)
//
// The back end aligns the parameters of a function that only its own file calls to 16 bytes. ptxas
// then realigns the stack and does not say so in the frame's description, and the debugger reads
// the wrong memory in every frame above. A function whose address is taken is left alone, so those
// are listed in a variable that is never emitted.
//
// An `extern __shared__` array is described as defined, since only that gives it an address.
//
// A file with no device code loses its description, of whose empty sections ptxas would warn.
//
// The parameter was the callee's own copy already, and the rest changes no code.
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// Word by word, since a memcpy would need the parameter's address, and so a second copy.
void copyIntoFrame(llvm::Argument& parameter) {
  llvm::Function& function = *parameter.getParent();
  const llvm::DataLayout& layout = function.getDataLayout();
  llvm::Type* type = parameter.getParamByValType();
  const llvm::Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
  llvm::IRBuilder<> builder(&function.front(), function.front().begin());
  builder.SetCurrentDebugLocation({});
  llvm::AllocaInst* copy = builder.CreateAlloca(type);
  copy->setAlignment(alignment);
  parameter.replaceAllUsesWith(copy);

  builder.SetInsertPointPastAllocas(&function);
  builder.SetCurrentDebugLocation({});
  const uint64_t size = layout.getTypeAllocSize(type);
  const uint64_t step = llvm::commonAlignment(std::min(alignment, llvm::Align(8)), size).value();
  for (uint64_t offset = 0; offset < size; offset += step) {
    const auto at = [&](llvm::Value* base) {
      return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), base, offset);
    };
    builder.CreateStore(builder.CreateLoad(builder.getIntNTy(8 * step), at(&parameter)), at(copy));
  }
}

void describeAsDefined(llvm::GlobalVariable& variable, llvm::DICompileUnit& unit,
                       Changes& changes) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  if (descriptions.empty() || descriptions.front()->getVariable()->isDefinition()) return;
  llvm::LLVMContext& context = variable.getContext();
  const llvm::DIGlobalVariable& old = *descriptions.front()->getVariable();
  auto* defined = llvm::DIGlobalVariableExpression::get(
      context,
      llvm::DIGlobalVariable::getDistinct(
          context, old.getScope(), old.getName(), old.getLinkageName(), old.getFile(),
          old.getLine(), old.getType(),
          /*IsLocalToUnit=*/false, /*IsDefinition=*/true, nullptr, nullptr, 0, nullptr),
      llvm::DIExpression::get(context, {}));
  variable.setMetadata(llvm::LLVMContext::MD_dbg, defined);
  llvm::SmallVector<llvm::Metadata*> all = {defined};
  for (llvm::DIGlobalVariableExpression* other : unit.getGlobalVariables())
    if (!llvm::is_contained(descriptions, other)) all.push_back(other);
  unit.replaceGlobalVariables(llvm::MDTuple::get(context, all));
  changes.record(variable, "described with its address");
}

bool describesNothing(const llvm::Module& module) {
  return llvm::all_of(module, [](const auto& function) { return function.isDeclaration(); }) &&
         llvm::all_of(module.debug_compile_units(), [](const llvm::DICompileUnit* unit) {
           return unit->getEmissionKind() == llvm::DICompileUnit::FullDebug &&
                  unit->getGlobalVariables().empty();
         });
}

}  // namespace

void makeFramesDebuggable(llvm::Module& module, Changes& changes) {
  constexpr unsigned sharedSpace = 3;
  if (module.debug_compile_units().empty()) return;
  if (describesNothing(module)) {
    llvm::StripDebugInfo(module);
    return;
  }
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.isDeclaration() && variable.getAddressSpace() == sharedSpace)
      describeAsDefined(variable, **module.debug_compile_units_begin(), changes);

  std::vector<llvm::Constant*> ownFunctions;
  for (llvm::Function& function : module) {
    if (!function.getSubprogram() || !function.hasOptNone() || isKernel(function)) continue;
    if (function.hasLocalLinkage() && !function.use_empty()) ownFunctions.push_back(&function);
    for (llvm::Argument& parameter : function.args()) {
      if (!parameter.hasByValAttr()) continue;
      copyIntoFrame(parameter);
      changes.record(function, "a parameter is copied into the frame");
    }
  }
  if (ownFunctions.empty()) return;
  auto* type = llvm::ArrayType::get(ownFunctions.front()->getType(), ownFunctions.size());
  auto* list = new llvm::GlobalVariable(
      module, type, /*isConstant=*/true, llvm::GlobalValue::AppendingLinkage,
      llvm::ConstantArray::get(type, ownFunctions), "reedcc.debugged");
  list->setSection("llvm.metadata");
  changes.record(*list, "keeps the natural alignment of parameters");
}

}  // namespace reedcc
