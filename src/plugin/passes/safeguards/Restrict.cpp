// __restrict__ speaks of one thread's pointers. LLVM concludes that a barrier cannot touch that
// memory either, and then drops or moves the accesses by which threads talk across it.
//
//   @kernel(ptr noalias %p) { …; barrier; … }  ->  { call @llvm.fake.use(%p); …; barrier; … }
//   @helper(ptr noalias %p) { …; barrier; … }  ->  @helper(ptr %p)
//
// A pointer that has escaped is within every call's reach, and still apart from other parameters.
// The mark stays to the end, since the back end optimises memory accesses too. A helper loses the
// attribute, because inlining would turn it into scopes that exclude the barrier.
//
// release-read-only-restrict removes a mark once inlining has shown every use of the pointer, and
// none writes. Then no thread of the kernel writes that memory, so its loads may cross barriers.
// mark-invariant-loads says so on each load, which then takes the read-only path (ld.global.nc).
// The back end finds that out itself only where the address is a few steps from the parameter.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

using Pointers = llvm::SetVector<const llvm::Value*>;

// Barriers and fences are among the calls that may write memory which they are not given.
bool maySynchronize(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (!call) return llvm::isa<llvm::FenceInst>(instruction);
  const llvm::Function* callee = call->getCalledFunction();
  if (callee && !callee->isDeclaration() && !callee->isInterposable()) return false;
  return !call->doesNotReturn() &&
         llvm::isModSet(call->getMemoryEffects().getModRef(llvm::IRMemLocation::Other));
}

llvm::SetVector<llvm::Function*> synchronizingFunctions(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> found;
  for (llvm::Function& function : module) {
    if (llvm::any_of(llvm::instructions(function), maySynchronize)) found.insert(&function);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    for (llvm::User* user : found[next]->users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user)) found.insert(call->getFunction());
    }
  }
  return found;
}

bool isRestrict(const llvm::Argument& parameter) {
  return parameter.hasNoAliasAttr() && !parameter.hasByValAttr();
}

bool isMark(const llvm::User* user) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
  return call && call->getIntrinsicID() == llvm::Intrinsic::fake_use;
}

// Whether an address, as a number, is only tested, as for its alignment.
bool isOnlyTested(const llvm::PtrToIntInst& address) {
  llvm::SetVector<const llvm::User*> numbers;
  numbers.insert(&address);
  for (size_t next = 0; next < numbers.size(); ++next) {
    for (const llvm::User* user : numbers[next]->users()) {
      if (llvm::isa<llvm::BinaryOperator, llvm::TruncInst>(user))
        numbers.insert(user);
      else if (!llvm::isa<llvm::ICmpInst>(user))
        return false;
    }
  }
  return true;
}

// The parameter and all that follows from it, or none if any of them may be written through. A use
// that is not understood counts as a write, a copy of the pointer to memory above all.
Pointers readOnlyPointers(const llvm::Argument& parameter) {
  Pointers pointers;
  pointers.insert(&parameter);
  for (size_t next = 0; next < pointers.size(); ++next) {
    for (const llvm::Use& use : pointers[next]->uses()) {
      const llvm::User* user = use.getUser();
      if (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::PHINode,
                    llvm::SelectInst, llvm::FreezeInst>(user)) {
        pointers.insert(user);
      } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
        if (!load->isSimple()) return {};
      } else if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user)) {
        const unsigned index = use.getOperandNo();
        if (!isMark(call) && !(call->isDataOperand(&use) && call->onlyReadsMemory(index) &&
                               call->doesNotCapture(index)))
          return {};
      } else if (const auto* number = llvm::dyn_cast<llvm::PtrToIntInst>(user)) {
        if (!isOnlyTested(*number)) return {};
      } else if (!llvm::isa<llvm::ICmpInst>(user)) {
        return {};
      }
    }
  }
  return pointers;
}

}  // namespace

void captureRestrict(llvm::Module& module, Changes& changes) {
  const auto hasRestrict = [](llvm::Function& function) {
    return !function.isDeclaration() && llvm::any_of(function.args(), isRestrict);
  };
  if (llvm::none_of(module, hasRestrict)) return;
  for (llvm::Function* function : synchronizingFunctions(module)) {
    for (llvm::Argument& parameter : function->args()) {
      if (!isRestrict(parameter)) continue;
      changes.record(*function, "barriers reach parameter " + llvm::Twine(parameter.getArgNo()));
      if (!isKernel(*function)) {
        parameter.removeAttr(llvm::Attribute::NoAlias);
        continue;
      }
      llvm::BasicBlock& entry = function->getEntryBlock();
      llvm::IRBuilder<>(&entry, entry.getFirstNonPHIOrDbgOrAlloca())
          .CreateIntrinsic(llvm::Intrinsic::fake_use, {&parameter});
    }
  }
}

void releaseReadOnlyRestrict(llvm::Function& function, llvm::FunctionAnalysisManager&,
                             Changes& changes) {
  if (!isKernel(function)) return;
  for (llvm::Argument& parameter : function.args()) {
    if (!isRestrict(parameter)) continue;
    const auto mark = llvm::find_if(parameter.users(), isMark);
    if (mark == parameter.user_end() || readOnlyPointers(parameter).empty()) continue;
    llvm::cast<llvm::Instruction>(*mark)->eraseFromParent();
    changes.record(function, "parameter " + llvm::Twine(parameter.getArgNo()) + " is only read");
  }
}

void markInvariantLoads(llvm::Function& function, llvm::FunctionAnalysisManager&,
                        Changes& changes) {
  if (!isKernel(function)) return;
  Pointers pointers;
  for (llvm::Argument& parameter : function.args())
    if (isRestrict(parameter)) pointers.insert_range(readOnlyPointers(parameter));
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (!load || !pointers.contains(load->getPointerOperand())) continue;
    llvm::SmallVector<const llvm::Value*> objects;
    llvm::getUnderlyingObjects(load->getPointerOperand(), objects, nullptr, /*MaxLookup=*/32);
    if (!llvm::all_of(objects, [&](const llvm::Value* object) {
          return llvm::isa<llvm::Argument>(object) && pointers.contains(object);
        }))
      continue;
    load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(function.getContext(), {}));
    changes.record(*load, "reads memory that the kernel never writes");
  }
}

}  // namespace reedcc
