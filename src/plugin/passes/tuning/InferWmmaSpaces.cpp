// LLVM finds the address space of plain loads and stores, but not of tensor-core ones. Told that
// a fragment is in shared memory, ptxas reads it with one LDSM in place of four generic loads.
//
//   call @llvm.nvvm.wmma.….p0(ptr %p)  ->  call @llvm.nvvm.wmma.….p3(addrspacecast %p)
//
// Every object that the pointer can be based on lies in that space.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/Utilities.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {

void inferWmmaSpaces(Function& function, FunctionAnalysisManager&, Changes& changes) {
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
    changes.record(*call, "names its address space");
  }
}

}  // namespace reedcc
