// Left to itself, ptxas saves registers by waiting for each load before it issues the next, even
// where that wins no occupancy. Told how many registers it may have, it keeps the loads together.
// This tells it so for a kernel with many loads in a row, or one that has lost full occupancy
// anyway.
//
//   define ptx_kernel void @k()  ->  define ptx_kernel void @k() "nvvm.maxnreg"="64"
//
// Only the allocation changes. The driver takes a grant back where it spills or where the user
// limits registers, and lowers it where the largest block would shrink (see run/RegisterGuard.h).
// A comment in the kernel tells it from the user's own __maxnreg__.
#include <llvm/IR/IntrinsicInst.h>

#include "Interface.h"
#include "passes/registers/RegisterPressure.h"
#include "passes/semantics/AsmEffects.h"

using namespace llvm;

namespace reedcc {
namespace {

struct Grant {
  unsigned leastPressure, mostPressure, registers;
};

// Between the ranges it is unsure which side of 64 ptxas ends on, and so it is left alone.
constexpr Grant kGrantsForLoads[] = {{0, 24, 48}, {25, 64, 64}, {81, 112, 128}};
// Each is what ptxas takes at that pressure anyway, up to the next loss of occupancy.
constexpr Grant kOtherGrants[] = {{31, 32, 40}, {33, 40, 48}, {41, 64, 64}};
constexpr unsigned kFullOccupancy = 32, kPressureBesideDivision = 28;
// Threads that wait for each other gain more from a second block on the multiprocessor.
constexpr unsigned kManyWords = 16, kManyWordsWithBarriers = 24;
// From this pressure on, not even the loads of a small window fit in at full occupancy.
constexpr unsigned kCrampedPressure = 23;

bool hasOwnLimits(const Function& kernel) {
  return any_of(ArrayRef{"nvvm.maxntid", "nvvm.reqntid", "nvvm.minctasm", "nvvm.maxnreg"},
                [&](StringRef name) { return kernel.hasFnAttribute(name); });
}

// A callee may need more registers, and blocks that signal to each other may count on all running
// at once.
bool forbidsGrant(Instruction& instruction) {
  if (const InlineAsm* assembly = inlineAsmOf(instruction))
    return effectOfAsm(assembly->getAsmString()) == AsmEffect::Unknown ||
           any_of(ArrayRef{".acquire", ".relaxed", ".volatile"},
                  [&](StringRef order) { return isAsmWith(instruction, order); });
  if (const auto* call = dyn_cast<CallBase>(&instruction)) {
    const Function* callee = call->getCalledFunction();
    return callee == nullptr || callee->getName().starts_with("llvm.nvvm.membar") ||
           !(callee->isIntrinsic() || isFromLibdevice(*callee));
  }
  const bool mayPoll =
      !instruction.use_empty() && (instruction.isVolatile() || instruction.isAtomic());
  return isa<FenceInst, AtomicCmpXchgInst>(instruction) ||
         (mayPoll && spaceOf(addressOf(instruction)) != Space::Shared);
}

bool isBlockBarrier(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr && call->getCalledFunction()->getName().starts_with("llvm.nvvm.barrier");
}

bool dividesDoubles(const Instruction& instruction) {
  return becomesBranch(instruction) && instruction.getType()->isDoubleTy();
}

unsigned wordsLoadedIn(const BasicBlock& block, bool withWindows) {
  unsigned words = 0;
  for (const Instruction& instruction : block)
    if (const auto* load = dyn_cast<LoadInst>(&instruction);
        load != nullptr && spaceOf(load->getPointerOperand()) == Space::Global &&
        (withWindows || !load->hasMetadata(windowMark)))
      words += registersOf(*load);
  return words;
}

bool hasManyLoads(const Function& kernel, unsigned pressure) {
  const bool hasBarriers = any_of(instructions(kernel), isBlockBarrier);
  return any_of(kernel, [&](const BasicBlock& block) {
    const unsigned words = wordsLoadedIn(block, /*withWindows=*/pressure >= kCrampedPressure);
    return words >= (hasBarriers ? kManyWordsWithBarriers : kManyWords) &&
           (pressure > kPressureBesideDivision || none_of(block, dividesDoubles));
  });
}

std::optional<unsigned> grantFor(const Function& kernel) {
  const unsigned pressure = RegisterPressure(kernel, /*withLateLoads=*/true).peak();
  for (const Grant& grant :
       hasManyLoads(kernel, pressure) ? ArrayRef(kGrantsForLoads) : ArrayRef(kOtherGrants))
    if (pressure >= grant.leastPressure && pressure <= grant.mostPressure) return grant.registers;
  // ptxas adds the registers of the division's slow path without a thought for occupancy, and more
  // threads are all that hides the division's time.
  if (pressure <= kPressureBesideDivision && any_of(instructions(kernel), dividesDoubles))
    return kFullOccupancy;
  return std::nullopt;
}

}  // namespace

void grantRegisters(Function& function, FunctionAnalysisManager&, Changes& changes) {
  if (!isKernel(function) || hasOwnLimits(function) || any_of(instructions(function), forbidsGrant))
    return;
  const std::optional<unsigned> grant = grantFor(function);
  if (!grant) return;
  function.addFnAttr("nvvm.maxnreg", std::to_string(*grant));
  IRBuilder<> builder(&function.getEntryBlock().front());
  builder.CreateCall(InlineAsm::get(FunctionType::get(builder.getVoidTy(), false),
                                    plugin::registerGrantMark, "", /*hasSideEffects=*/true));
  changes.record(function, "may use " + Twine(*grant) + " registers");
}

}  // namespace reedcc
