// -prec-div=false and --use_fast_math change the float divisions that the source holds, and not
// those that the optimiser makes out of double ones. So they are marked first and lowered last.
//
//   fdiv float %a, %b  ->  fdiv afn float %a, %b  ->  call @llvm.nvvm.div.full(%a, %b)
//
// The user has asked for the less exact result, and gets the instruction that nvcc picks.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/CommandLine.h>

#include "Interface.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

namespace intrinsic = llvm::Intrinsic;

enum class Division { Precise, Full, Approximate };

llvm::cl::opt<Division> division(plugin::option::division,
                                 llvm::cl::desc("The instruction for float division"),
                                 llvm::cl::init(Division::Precise),
                                 llvm::cl::values(clEnumValN(Division::Full, "full", "div.full"),
                                                  clEnumValN(Division::Approximate, "approximate",
                                                             "div.approx")));

std::vector<llvm::BinaryOperator*> inexactDivisions(llvm::Module& module) {
  if (division == Division::Precise) return {};
  std::vector<llvm::BinaryOperator*> found = instructionsOf<llvm::BinaryOperator>(module);
  std::erase_if(found, [](const llvm::BinaryOperator* operation) {
    return operation->getOpcode() != llvm::Instruction::FDiv || !operation->getType()->isFloatTy();
  });
  return found;
}

llvm::Value* reciprocal(llvm::IRBuilder<>& builder, llvm::Value* value, bool flush) {
  const auto* root = llvm::dyn_cast<llvm::CallInst>(value);
  if (root && root->getIntrinsicID() ==
                  (flush ? intrinsic::nvvm_sqrt_approx_ftz_f : intrinsic::nvvm_sqrt_approx_f)) {
    return builder.CreateIntrinsic(
        flush ? intrinsic::nvvm_rsqrt_approx_ftz_f : intrinsic::nvvm_rsqrt_approx_f,
        {root->getArgOperand(0)});
  }
  if (flush) return builder.CreateIntrinsic(intrinsic::nvvm_rcp_approx_ftz_f, {value});
  return callPureAsm(builder, value->getType(), "rcp.approx.f32 $0, $1;", "=f,f", value);
}

intrinsic::ID quotientIntrinsic(bool flush) {
  if (division == Division::Full)
    return flush ? intrinsic::nvvm_div_full_ftz : intrinsic::nvvm_div_full;
  return flush ? intrinsic::nvvm_div_approx_ftz_f : intrinsic::nvvm_div_approx_f;
}

bool isReciprocal(const llvm::BinaryOperator& quotient) {
  return llvm::PatternMatch::match(quotient.getOperand(0), llvm::PatternMatch::m_FPOne());
}

void lower(llvm::BinaryOperator& quotient) {
  llvm::IRBuilder<> builder(&quotient);
  const bool flush = flushesSubnormals(*quotient.getFunction());
  llvm::Value* divisor = quotient.getOperand(1);
  replace(quotient, isReciprocal(quotient)
                        ? reciprocal(builder, divisor, flush)
                        : builder.CreateIntrinsic(quotientIntrinsic(flush),
                                                  {quotient.getOperand(0), divisor}));
}

}  // namespace

void markDivisions(llvm::Module& module, Changes& changes) {
  for (llvm::BinaryOperator* quotient : inexactDivisions(module)) {
    changes.record(*quotient, "may be inexact");
    // nvcc settles div.approx at once, so that it stays approximate where both sides are known.
    if (division == Division::Approximate && !isReciprocal(*quotient))
      lower(*quotient);
    else
      quotient->setHasApproxFunc(true);
  }
}

void lowerDivisions(llvm::Module& module, Changes& changes) {
  for (llvm::BinaryOperator* quotient : inexactDivisions(module)) {
    if (!quotient->hasApproxFunc()) continue;
    changes.record(*quotient, "lowered to an approximation");
    lower(*quotient);
  }
}

}  // namespace reedcc
