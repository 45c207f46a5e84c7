// LLVM finds the address space of plain loads and stores, but not of tensor-core ones. Told that
// a fragment is in shared memory, ptxas reads it with one LDSM in place of four generic loads.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/tuning/Facts.h"
#include "passes/tuning/Tuning.h"

using namespace llvm;

namespace reedcc::tuning {

bool nameMatrixSpaces(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (call == nullptr || !call->getCalledFunction()->getName().starts_with("llvm.nvvm.wmma."))
      continue;
    Value* address = call->getArgOperand(0);
    if (address->getType() != PointerType::getUnqual(function.getContext())) continue;
    const Space space = spaceOf(address);
    if (space != Space::Shared && space != Space::Global) continue;

    IRBuilder<> builder(call);
    Type* type = builder.getPtrTy(space == Space::Shared ? NVPTXAS::ADDRESS_SPACE_SHARED
                                                         : NVPTXAS::ADDRESS_SPACE_GLOBAL);
    call->setArgOperand(0, builder.CreateAddrSpaceCast(address, type));
    call->setCalledFunction(
        Intrinsic::getOrInsertDeclaration(function.getParent(), call->getIntrinsicID(), {type}));
    changed = true;
  }
  return changed;
}

}  // namespace reedcc::tuning
