// The back end fuses a product with a sum only within one block. libdevice's y1 ends in a sum of
// two products, and nvcc fuses the distant one, having moved it down to the sum.
#include <llvm/IR/PatternMatch.h>

#include <numbers>

#include "passes/semantics/Semantics.h"

namespace reedcc {

void sinkBesselProducts(llvm::Module& module) {
  using namespace llvm::PatternMatch;
  for (const char* name : {"__nv_y1", "__nv_yn"}) {
    llvm::Function* function = module.getFunction(name);
    if (!function) continue;
    for (llvm::Instruction& sum : llvm::instructions(*function)) {
      llvm::Instruction* product = nullptr;
      const auto scaled = m_c_FMul(m_SpecificFP(2 * std::numbers::inv_pi), m_Value());
      if (match(&sum, m_FAdd(m_OneUse(m_Instruction(product)), scaled)) &&
          product->getOpcode() == llvm::Instruction::FMul)
        product->moveBefore(sum.getIterator());
    }
  }
}

}  // namespace reedcc
