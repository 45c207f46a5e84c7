// The back end fuses a product with a sum only within one block. nvcc first moves a product down
// to its only use, which changes what is fused and so the last bit, also inside libdevice.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

llvm::Instruction* distantSumOf(llvm::Instruction& product) {
  if (product.getOpcode() != llvm::Instruction::FMul || !product.hasOneUse()) return nullptr;
  auto* user = llvm::cast<llvm::Instruction>(product.user_back());
  const bool isSum =
      user->getOpcode() == llvm::Instruction::FAdd || user->getOpcode() == llvm::Instruction::FSub;
  return isSum && user->getParent() != product.getParent() ? user : nullptr;
}

}  // namespace

void sinkProducts(llvm::Module& module) {
  for (llvm::Function& function : module) {
    std::vector<llvm::Instruction*> products;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (distantSumOf(instruction)) products.push_back(&instruction);
    }
    if (products.empty() || function.hasOptNone()) continue;
    const llvm::DominatorTree dominators(function);
    const llvm::LoopInfo loops(dominators);
    for (llvm::Instruction* product : products) {
      llvm::Instruction* sum = distantSumOf(*product);
      if (loops.getLoopFor(sum->getParent()) == loops.getLoopFor(product->getParent()))
        product->moveBefore(sum->getIterator());
    }
  }
}

}  // namespace reedcc
