// Sends all math to NVIDIA's libdevice, as nvcc does. That includes the __builtin_ spellings, which
// clang leaves to a C library that the GPU lacks, and the substitutes of --use_fast_math.
//
//   call float @llvm.sin.f32(float %x)  ->  call float @__nv_sinf(float %x), with its body linked
//   call float @__nv_expf(float %x)     ->  call float @__nv_fast_expf(float %x)   (fast math)
//
// Each computes the same function, and libdevice's bits are by definition nvcc's.
#include "passes/semantics/Libdevice.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>

#include "Interface.h"
#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

llvm::cl::opt<bool> fastIntrinsics(plugin::option::fastIntrinsics,
                                   llvm::cl::desc("Use __expf for expf, and so on"));

// Each also has a float form that ends in "f".
constexpr llvm::StringLiteral mathFunctions[] = {
    "acos",   "acosh", "asin",   "asinh", "atan",   "atan2",     "atanh",   "cbrt", "cos",
    "cosh",   "erf",   "erfc",   "exp",   "exp10",  "exp2",      "expm1",   "fdim", "fmod",
    "frexp",  "hypot", "ilogb",  "ldexp", "lgamma", "llrint",    "llround", "log",  "log10",
    "log1p",  "log2",  "logb",   "modf",  "nan",    "nextafter", "pow",     "powi", "remainder",
    "remquo", "round", "scalbn", "sin",   "sincos", "sinh",      "sqrt",    "tan",  "tanh",
    "tgamma", "j0",    "j1",     "jn",    "y0",     "y1",        "yn"};

constexpr llvm::StringLiteral functionsWithFastForm[] = {"cosf",  "exp10f", "expf", "log10f",
                                                         "log2f", "logf",   "powf", "sincosf",
                                                         "sinf",  "tanf",   "tanhf"};

bool usesFastForm(llvm::StringRef name, const llvm::Module& module) {
  if (!fastIntrinsics || !llvm::is_contained(functionsWithFastForm, name)) return false;
  return name != "tanhf" || fact::holds(module, fact::fastTanh);
}

bool isMathFunction(llvm::StringRef name) {
  return llvm::is_contained(mathFunctions, name) ||
         (name.consume_back("f") && llvm::is_contained(mathFunctions, name));
}

// The C name of what the instruction computes, if libdevice must do it; else empty.
std::string mathFunctionOf(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
  if (!callee && instruction.getOpcode() != llvm::Instruction::FRem) return {};

  llvm::StringRef name = callee ? callee->getName() : "fmod";
  if (callee && !callee->isIntrinsic()) {
    if (name.consume_front("__nv_"))
      return usesFastForm(name, *callee->getParent()) ? name.str() : "";
    // clang's own scalbln mistakes the result for a zero or NaN and a very large exponent.
    if (name == "_ZL7scalblndl" || (name == "scalbln" && callee->isDeclaration())) return "scalbn";
    if (name == "_ZL8scalblnffl" || (name == "scalblnf" && callee->isDeclaration()))
      return "scalbnf";
    return callee->isDeclaration() && isMathFunction(name) ? name.str() : "";
  }
  if (instruction.getNumOperands() == 0) return {};
  const llvm::Type* type = instruction.getOperand(0)->getType();
  if (!type->isFloatTy() && !type->isDoubleTy()) return {};
  name.consume_front("llvm.");
  name = name.split('.').first;
  if (name == "lround") name = "llround";
  if (name == "lrint") name = "llrint";
  return llvm::is_contained(mathFunctions, name) ? name.str() + (type->isFloatTy() ? "f" : "") : "";
}

// LLVM's frexp, modf and sincos return pairs, where libdevice's write through pointers.
llvm::Value* callWithOutputs(llvm::IRBuilder<>& builder, const std::string& name,
                             llvm::Value* input, llvm::StructType* pair) {
  llvm::Function* caller = builder.GetInsertBlock()->getParent();
  llvm::Value* slot = llvm::IRBuilder<>(&caller->getEntryBlock(), caller->getEntryBlock().begin())
                          .CreateAlloca(pair);
  llvm::Value* second = builder.CreateStructGEP(pair, slot, 1);
  llvm::Module& module = *caller->getParent();
  llvm::Type* pointer = builder.getPtrTy();
  if (llvm::StringRef(name).contains("sincos")) {
    builder.CreateCall(
        module.getOrInsertFunction(name, builder.getVoidTy(), input->getType(), pointer, pointer),
        {input, slot, second});
  } else {
    const auto function =
        module.getOrInsertFunction(name, input->getType(), input->getType(), pointer);
    builder.CreateStore(builder.CreateCall(function, {input, second}), slot);
  }
  return builder.CreateLoad(pair, slot);
}

llvm::Value* clampToInt(llvm::IRBuilder<>& builder, llvm::Value* value) {
  const auto limit = [&](int bound) {
    return llvm::ConstantInt::getSigned(value->getType(), bound);
  };
  value = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, value, limit(INT_MAX));
  value = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, value, limit(INT_MIN));
  return builder.CreateTrunc(value, builder.getInt32Ty());
}

void replaceWithCall(llvm::Instruction& instruction, const std::string& name) {
  llvm::IRBuilder<> builder(&instruction);
  if (auto* pair = llvm::dyn_cast<llvm::StructType>(instruction.getType()))
    return replace(instruction, callWithOutputs(builder, name, instruction.getOperand(0), pair));

  std::vector<llvm::Value*> arguments(instruction.op_begin(), instruction.op_end());
  if (llvm::isa<llvm::CallInst>(instruction)) arguments.pop_back();
  if (llvm::StringRef(name).contains("scalbn")) arguments[1] = clampToInt(builder, arguments[1]);
  std::vector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  // long has 32 bits on Windows.
  const bool narrowed = llvm::StringRef(name).starts_with("__nv_llr");
  llvm::Type* result = narrowed ? builder.getInt64Ty() : instruction.getType();
  llvm::Value* call = builder.CreateCall(instruction.getModule()->getOrInsertFunction(
                                             name, llvm::FunctionType::get(result, types, false)),
                                         arguments);
  replace(instruction, narrowed ? builder.CreateTrunc(call, instruction.getType()) : call);
}

void linkLibdevice(llvm::Module& module, const llvm::Function& caller) {
  llvm::SMDiagnostic problem;
  auto library = llvm::getLazyIRFileModule(fact::lookUp(module, fact::libdevice).value_or(""),
                                           problem, module.getContext());
  if (!library)
    return module.getContext().emitError("cannot read libdevice: " + problem.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  llvm::Linker::linkModules(
      module, std::move(library), llvm::Linker::LinkOnlyNeeded,
      [&](llvm::Module& linked, const llvm::StringSet<>& added) {
        for (const llvm::StringRef name : added.keys()) {
          llvm::GlobalValue* value = linked.getNamedValue(name);
          if (!value || value->isDeclaration()) continue;
          value->setLinkage(llvm::GlobalValue::InternalLinkage);
          auto* function = llvm::dyn_cast<llvm::Function>(value);
          for (const char* setting : {"denormal-fp-math-f32", "target-cpu", "target-features"}) {
            if (function && caller.hasFnAttribute(setting))
              function->addFnAttr(caller.getFnAttribute(setting));
          }
        }
      });
}

// The nvvm-reflect pass that follows this step does not know the architecture.
void answerArchitectureQueries(llvm::Module& module, const llvm::Function& caller) {
  llvm::Function* query = module.getFunction("__nvvm_reflect");
  if (!query) return;
  llvm::StringRef target = caller.getFnAttribute("target-cpu").getValueAsString();
  unsigned number = 0;
  target.consume_front("sm_");
  target.consumeInteger(10, number);
  for (llvm::User* user : llvm::make_early_inc_range(query->users())) {
    auto* call = llvm::cast<llvm::CallInst>(user);
    llvm::StringRef subject;
    llvm::getConstantStringInfo(call->getArgOperand(0)->stripPointerCasts(), subject);
    if (subject == "__CUDA_ARCH")
      replace(*call, llvm::ConstantInt::get(call->getType(), 10 * number));
  }
}

}  // namespace

bool usesFastIntrinsics() { return fastIntrinsics; }

void callLibdevice(llvm::Module& module, Changes& changes) {
  const llvm::Function* anyCaller = nullptr;
  for (llvm::Instruction* instruction : instructionsOf<llvm::Instruction>(module)) {
    const std::string name = mathFunctionOf(*instruction);
    if (name.empty() || isFromLibdevice(*instruction->getFunction())) continue;
    const bool fast = usesFastForm(name, module);
    const std::string symbol = (fast ? "__nv_fast_" : "__nv_") + name;
    const llvm::Function* caller = instruction->getFunction();
    changes.record(*instruction, "calls " + symbol);
    replaceWithCall(*instruction, symbol);
    if (module.getFunction(symbol)->isDeclaration()) anyCaller = caller;
  }
  if (anyCaller) {
    linkLibdevice(module, *anyCaller);
    answerArchitectureQueries(module, *anyCaller);
  }

  // These promise that nothing overflows, although their results are documented to wrap.
  for (const char* name : {"__nv_mul24", "__nv_abs", "__nv_llabs"}) {
    if (llvm::Function* function = module.getFunction(name)) {
      changes.record(*function, "may wrap");
      for (llvm::Instruction& instruction : llvm::instructions(*function))
        instruction.dropPoisonGeneratingFlags();
    }
  }
}

}  // namespace reedcc
