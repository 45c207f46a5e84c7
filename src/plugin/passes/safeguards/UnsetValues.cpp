// nvcc and GCC take one side of a branch on a variable that was never set. LLVM takes the branch
// for unreachable, and with it all that leads there, which may be the whole kernel.
//
//   zero-unset-values  br i1 undef, …            ->  br i1 false, …
//                      phi [undef], [%x]         ->  phi [0], [%x]
//   keep-unset-shared  @s = addrspace(3) undef   ->  @s = addrspace(3) externally_initialized undef
//
// Any value refines undef and poison. Zero is what an unset register most often holds, so a
// program that works by that luck keeps working.
#include "passes/safeguards/UnsetValues.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Scalar/SROA.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

// Past this many phis a value counts as observed, so that the search takes no quadratic time.
constexpr size_t mostPhis = 16;

// Undefined lanes are how LLVM builds and shuffles vectors.
llvm::Constant* withZeros(llvm::Constant& value) {
  llvm::Type* type = value.getType();
  if (type->isVectorTy()) return &value;
  if (llvm::isa<llvm::UndefValue>(value)) return llvm::Constant::getNullValue(type);
  if (!llvm::isa<llvm::ConstantAggregate>(value)) return &value;
  std::vector<llvm::Constant*> parts;
  for (llvm::Value* part : value.operands())
    parts.push_back(withZeros(*llvm::cast<llvm::Constant>(part)));
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type))
    return llvm::ConstantStruct::get(record, parts);
  return llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), parts);
}

bool dividesByZero(const llvm::Instruction& instruction) {
  const auto* divisor = instruction.isIntDivRem()
                            ? llvm::dyn_cast<llvm::Constant>(instruction.getOperand(1))
                            : nullptr;
  return divisor && divisor->isNullValue();
}

}  // namespace

bool isObserved(const llvm::Use& use) {
  llvm::SmallSetVector<const llvm::PHINode*, 4> phis;
  const auto observes = [&](const llvm::Use& one) {
    const llvm::User* user = one.getUser();
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user)) {
      phis.insert(phi);
      return phis.size() > mostPhis;
    }
    return !inlineAsmOf(*user) && !llvm::isa<llvm::LifetimeIntrinsic>(user) &&
           !(llvm::isa<llvm::StoreInst>(user) && one.getOperandNo() == 0);
  };
  if (observes(use)) return true;
  for (size_t next = 0; next < phis.size(); ++next)
    if (llvm::any_of(phis[next]->uses(), observes)) return true;
  return false;
}

void zeroUnsetValues(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                     Changes& changes) {
  if (function.hasFnAttribute(llvm::Attribute::SanitizeMemory)) return;
  // LLVM would promote the locals next, and act on what that uncovers before this could run.
  analyses.invalidate(function,
                      llvm::SROAPass(llvm::SROAOptions::ModifyCFG).run(function, analyses));
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    for (llvm::Use& operand : instruction.operands()) {
      auto* value = llvm::dyn_cast<llvm::Constant>(operand);
      llvm::Constant* defined = value ? withZeros(*value) : nullptr;
      if (defined == value || !isObserved(operand)) continue;
      operand = defined;
      // A struct that is built field by field starts undefined.
      if (!llvm::isa<llvm::InsertValueInst>(instruction) || operand.getOperandNo() != 0)
        changes.record(instruction, "an unset value is zero");
    }
    if (!dividesByZero(instruction)) continue;
    changes.record(instruction, "a division by zero gives zero");
    replace(instruction, llvm::Constant::getNullValue(instruction.getType()));
  }
}

void keepUnsetShared(llvm::Module& module, Changes& changes) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != llvm::NVPTXAS::ADDRESS_SPACE_SHARED ||
        !variable.hasLocalLinkage())
      continue;
    variable.setExternallyInitialized(true);
    changes.record(variable, "holds an unknown value");
  }
}

}  // namespace reedcc
