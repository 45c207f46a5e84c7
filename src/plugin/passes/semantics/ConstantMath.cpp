// nvcc works out the common math functions of constants while compiling, in double and with the
// host's library. That may differ in the last bit from what libdevice gives for the same number.
//
//   call float @__nv_expf(float 1.0)  ->  float 0x4005BF0A80000000
//
// The calls have no side effects. Results that are not normal numbers are left to the GPU.
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include <cmath>

#include "passes/Utilities.h"
#include "passes/semantics/Libdevice.h"

namespace reedcc {
namespace {

struct Formula {
  llvm::StringLiteral name;
  double (*ofOne)(double);
  double (*ofTwo)(double, double);
};

const Formula formulas[] = {
    {"acos", std::acos},        {"asin", std::asin},
    {"atan", std::atan},        {"atan2", nullptr, std::atan2},
    {"cos", std::cos},          {"cosh", std::cosh},
    {"exp", std::exp},          {"exp2", std::exp2},
    {"log", std::log},          {"log10", std::log10},
    {"pow", nullptr, std::pow}, {"sin", std::sin},
    {"sinh", std::sinh},        {"sqrt", std::sqrt},
    {"tan", std::tan},          {"tanh", std::tanh},
};

// The function behind libdevice's __nv_expf, or behind the headers' expf, exp(float) and std::exp.
const Formula* formulaOf(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  if (size_t length = 0; name.consume_front("_ZL") || name.consume_front("_ZSt")) {
    if (name.consumeInteger(10, length) || name.substr(length).find_first_not_of("fd") != name.npos)
      return nullptr;
    const bool isFloatOverload = name.ends_with("f") && !name.take_front(length).ends_with("f");
    if (isFloatOverload && usesFastIntrinsics()) return nullptr;  // nvcc leaves these alone.
    name = name.take_front(length);
  } else if (!name.consume_front("__nv_")) {
    return nullptr;
  }
  name.consume_back("f");
  const auto* found = llvm::find_if(formulas, [&](const Formula& one) { return one.name == name; });
  return found == std::end(formulas) ? nullptr : found;
}

void foldCalls(llvm::Function& function, const Formula& formula, Changes& changes) {
  for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (!call || call->getCalledFunction() != &function || call->getFunction()->hasOptNone() ||
        !call->getType()->isFloatingPointTy())
      continue;
    std::vector<double> numbers;
    for (const llvm::Value* argument : call->args()) {
      if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(argument))
        numbers.push_back(number->getValueAPF().convertToDouble());
    }
    if (numbers.size() != call->arg_size() || numbers.size() != (formula.ofOne ? 1 : 2)) continue;
    const double result =
        formula.ofOne ? formula.ofOne(numbers[0]) : formula.ofTwo(numbers[0], numbers[1]);
    auto* constant = llvm::cast<llvm::ConstantFP>(llvm::ConstantFP::get(call->getType(), result));
    if (!constant->getValueAPF().isNormal()) continue;
    changes.record(*call, "folded " + function.getName());
    replace(*call, constant);
  }
}

}  // namespace

// Before inlining, as with nvcc: an argument that becomes constant only then goes to libdevice.
void foldConstantMath(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    if (const Formula* formula = formulaOf(function)) foldCalls(function, *formula, changes);
  }
}

// The approximate instructions are worked out at any stage, unless they flush subnormals.
void foldApproximations(llvm::Module& module, Changes& changes) {
  for (llvm::Function& function : module) {
    switch (function.getIntrinsicID()) {
      case llvm::Intrinsic::nvvm_ex2_approx:
        if (function.getReturnType()->isFloatTy()) foldCalls(function, {"", std::exp2}, changes);
        break;
      case llvm::Intrinsic::nvvm_lg2_approx_f:
        foldCalls(function, {"", std::log2}, changes);
        break;
      case llvm::Intrinsic::nvvm_sin_approx_f:
        foldCalls(function, {"", std::sin}, changes);
        break;
      case llvm::Intrinsic::nvvm_cos_approx_f:
        foldCalls(function, {"", std::cos}, changes);
        break;
      default:
        break;
    }
  }
}

}  // namespace reedcc
