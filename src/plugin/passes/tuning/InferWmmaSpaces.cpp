// LLVM finds the address space of plain loads and stores, but not of tensor-core ones. Told that
// a fragment is in shared memory, ptxas reads it with one LDSM in place of four generic loads.
//
//   call @llvm.nvvm.wmma.….p0(ptr %p)  ->  call @llvm.nvvm.wmma.….p3(addrspacecast %p)
//   asm "ldmatrix.….b16 …, [$4];"(%p)   ->  asm "ldmatrix.….shared.b16 …, [$4];"(addrspacecast %p)
//
// Every object that the pointer can be based on lies in that space.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Support/Regex.h>

#include "passes/Utilities.h"
#include "passes/tuning/Queries.h"

using namespace llvm;

namespace reedcc {
namespace {

// The generic form costs 64-bit arithmetic for each address, and has no offset of its own.
bool nameSpaceOfLdmatrix(CallBase& call, const InlineAsm& assembly) {
  static const Regex generic(
      R"(^[[:space:]]*ldmatrix\.sync\.aligned(\.m8n8|\.x[124]|\.trans)+(\.b16)[^;[]*)"
      R"(\[\$[0-9]\];[[:space:]]*$)");
  const StringRef text = assembly.getAsmString();
  SmallVector<StringRef> parts;
  if (call.arg_size() != 1 || !generic.match(text, &parts)) return false;
  Value* address = call.getArgOperand(0);
  IRBuilder<> builder(&call);
  if (address->getType() != builder.getPtrTy() || spaceOf(address) != Space::Shared) return false;
  Type* shared = builder.getPtrTy(NVPTXAS::ADDRESS_SPACE_SHARED);
  FunctionType* type = FunctionType::get(call.getType(), shared, /*isVarArg=*/false);
  call.setArgOperand(0, builder.CreateAddrSpaceCast(address, shared));
  call.setCalledFunction(
      type, InlineAsm::get(type, text.str().insert(parts[2].data() - text.data(), ".shared"),
                           assembly.getConstraintString(), assembly.hasSideEffects()));
  return true;
}

}  // namespace

void inferWmmaSpaces(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : instructions(function)) {
    if (const InlineAsm* assembly = inlineAsmOf(instruction);
        assembly != nullptr && nameSpaceOfLdmatrix(cast<CallBase>(instruction), *assembly))
      changes.record(instruction, "names its address space");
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
