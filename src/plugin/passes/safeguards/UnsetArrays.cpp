// The unset elements of a local array become undefined values only once its loops are unrolled,
// and LLVM acts on them at once (see UnsetValues.cpp). So while the optimiser runs, each array
// starts out filled with a byte that LLVM knows nothing about. The fill never runs.
//
//   fill-unset-arrays  %a = alloca [4 x i32]  ->  …;  memset(%a, asm "unset", 16)
//   drop-array-fills   memset(%a, asm "unset", 16)  ->  nothing;  other uses get zero
//
// Any contents refine undefined ones. The byte is unknown, so LLVM can have dropped no real store
// as a repeat of the fill, and only reads of what was never set can tell that it is gone.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/Utilities.h"
#include "passes/safeguards/UnsetValues.h"

namespace reedcc {
namespace {

constexpr llvm::StringLiteral unsetAsm = "mov.b32 $0, 0; // unset";

// An array that a call is given stays in memory until that call is inlined.
bool needsFill(const llvm::AllocaInst& array, uint64_t bytes) {
  llvm::SetVector<const llvm::Value*> pointers;
  pointers.insert(&array);
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (const llvm::User* user : pointers[next]->users()) {
      const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(user);
      if (block && block->getRawDest() == &array && block->getLengthInBytes() &&
          block->getLengthInBytes()->uge(bytes))
        return false;
      if (llvm::isa<llvm::CallBase>(user) && !llvm::isa<llvm::IntrinsicInst>(user)) return false;
      if (user->getType()->isPointerTy() && !llvm::isa<llvm::LoadInst>(user)) pointers.insert(user);
    }
  }
  return true;
}

void fillBefore(llvm::BasicBlock::iterator place, llvm::AllocaInst& array, uint64_t bytes) {
  llvm::IRBuilder<> builder(place->getParent(), place);
  llvm::CallInst* word = callPureAsm(builder, builder.getInt32Ty(), unsetAsm, "=r", {});
  word->addRetAttr(llvm::Attribute::NoUndef);
  builder.CreateMemSet(&array, builder.CreateTrunc(word, builder.getInt8Ty()), bytes,
                       array.getAlign());
}

// The unknown bytes, and the wider values that LLVM has spread them over.
llvm::SetVector<llvm::Instruction*> findUnsetValues(llvm::Function& function) {
  llvm::SetVector<llvm::Instruction*> values;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::InlineAsm* assembly = inlineAsmOf(instruction);
    if (assembly && assembly->getAsmString() == unsetAsm) values.insert(&instruction);
  }
  for (size_t next = 0; next < values.size(); ++next) {
    for (llvm::User* user : values[next]->users()) {
      auto* derived = llvm::cast<llvm::Instruction>(user);
      const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(derived->operands().end()[-1]);
      const bool spreads =
          constant &&
          ((derived->getOpcode() == llvm::Instruction::Mul && constant->getValue().isSplat(8) &&
            !constant->isZero()) ||
           (derived->getOpcode() == llvm::Instruction::And && constant->equalsInt(255)));
      if (spreads || llvm::isa<llvm::CastInst>(derived)) values.insert(derived);
    }
  }
  return values;
}

}  // namespace

void fillUnsetArrays(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  llvm::BasicBlock& entry = function.getEntryBlock();
  for (llvm::Instruction& instruction : entry) {
    auto* array = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    const auto bytes = array ? array->getAllocationSize(function.getDataLayout()) : std::nullopt;
    if (!bytes || bytes->isZero() || !needsFill(*array, *bytes)) continue;
    std::vector<llvm::BasicBlock::iterator> starts;
    for (llvm::User* user : array->users()) {
      auto* mark = llvm::dyn_cast<llvm::IntrinsicInst>(user);
      if (mark && mark->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
        starts.push_back(std::next(mark->getIterator()));
    }
    if (starts.empty())
      starts.push_back(
          std::find_if_not(array->getIterator(), entry.end(), llvm::IsaPred<llvm::AllocaInst>));
    for (const llvm::BasicBlock::iterator start : starts) fillBefore(start, *array, *bytes);
    changes.record(*array, "starts with unknown contents");
  }
}

void dropArrayFills(llvm::Function& function, llvm::FunctionAnalysisManager&, Changes& changes) {
  const llvm::SetVector<llvm::Instruction*> values = findUnsetValues(function);
  for (llvm::Instruction* value : llvm::reverse(values)) {
    changes.record(*value, "dropped");
    while (!value->use_empty()) {
      llvm::Use& use = *value->use_begin();
      auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      const bool isFill = llvm::isa<llvm::MemSetInst>(user) && use.getOperandNo() == 1;
      if (isFill ||
          (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0 && !user->isVolatile()))
        user->eraseFromParent();
      else if (isObserved(use))
        use = llvm::Constant::getNullValue(value->getType());
      else
        use = llvm::UndefValue::get(value->getType());
    }
    value->eraseFromParent();
  }
}

}  // namespace reedcc
