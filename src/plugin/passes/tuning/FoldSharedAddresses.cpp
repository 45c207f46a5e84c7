// LLVM keeps the address of a field of a __shared__ variable generic where only its number is used,
// as by inline PTX. The way there and back costs a special register and 64-bit sums at each use.
//
//   ptrtoint (addrspacecast (gep (addrspacecast @tile), 64))  ->  ptrtoint (gep @tile, 64)
//
// Shared memory lies in one piece among the generic addresses, so an offset is the same in both.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include "passes/Utilities.h"

using namespace llvm;

namespace reedcc {
namespace {

// Null if `number` is no such address.
Constant* withoutDetour(const ConstantExpr& number, const DataLayout& layout) {
  if (number.getOpcode() != Instruction::PtrToInt) return nullptr;
  auto* back = dyn_cast<AddrSpaceCastOperator>(number.getOperand(0));
  if (back == nullptr || back->getDestAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
    return nullptr;
  int64_t offset = 0;
  auto* variable = dyn_cast<GlobalVariable>(
      GetPointerBaseWithConstantOffset(back->getPointerOperand(), offset, layout));
  if (variable == nullptr || variable->getType() != back->getType()) return nullptr;
  IRBuilder<> folder(number.getContext());
  return cast<Constant>(folder.CreatePtrToInt(
      folder.CreatePtrAdd(variable, folder.getInt64(offset)), number.getType()));
}

}  // namespace

void foldSharedAddresses(Function& function, FunctionAnalysisManager&, Changes& changes) {
  for (Instruction& instruction : instructions(function))
    for (Use& operand : instruction.operands()) {
      const auto* number = dyn_cast<ConstantExpr>(operand);
      Constant* direct = number ? withoutDetour(*number, function.getDataLayout()) : nullptr;
      if (direct == nullptr) continue;
      operand.set(direct);
      changes.record(instruction, "names its shared address directly");
    }
}

}  // namespace reedcc
