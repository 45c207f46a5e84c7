// The back end fuses a product with a sum only within one block. libdevice's y1 ends in a sum of
// two products, and nvcc fuses the distant one, having moved it down to the sum.
//
//   %p = fmul %a, %b;  br …;  fadd %p, (fmul %c, 2/pi)  ->  br …;  %p = fmul %a, %b;  fadd …
//
// The product has no other use and no side effect.
#include <llvm/IR/PatternMatch.h>

#include <numbers>

#include "passes/Utilities.h"

namespace reedcc {

void sinkBesselProducts(llvm::Module& module, Changes& changes) {
  using namespace llvm::PatternMatch;
  for (const char* name : {"__nv_y1", "__nv_yn"}) {
    llvm::Function* function = module.getFunction(name);
    if (!function) continue;
    for (llvm::Instruction& sum : llvm::instructions(*function)) {
      llvm::Instruction* product = nullptr;
      const auto scaled = m_c_FMul(m_SpecificFP(2 * std::numbers::inv_pi), m_Value());
      if (match(&sum, m_FAdd(m_OneUse(m_Instruction(product)), scaled)) &&
          product->getOpcode() == llvm::Instruction::FMul) {
        product->moveBefore(sum.getIterator());
        changes.record(sum, "its product follows it");
      }
    }
  }
}

}  // namespace reedcc
