#include "passes/tuning/Queries.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace reedcc {
namespace {

using Objects = SmallVector<const Value*, 4>;

Objects objectsOf(const Value* pointer) {
  Objects objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/32);
  return objects;
}

Space spaceOfObject(const Value* object) {
  if (isa<AllocaInst>(object)) return Space::Local;
  // Shared and local memory do not exist before the launch, so no parameter points there.
  if (const auto* argument = dyn_cast<Argument>(object);
      argument != nullptr && isKernel(*argument->getParent()))
    return argument->hasByValAttr() ? Space::Parameter : Space::Global;
  if (isParameterField(object)) return Space::Global;
  switch (object->getType()->getPointerAddressSpace()) {
    case NVPTXAS::ADDRESS_SPACE_GLOBAL:
      return Space::Global;
    case NVPTXAS::ADDRESS_SPACE_SHARED:
      return Space::Shared;
    case NVPTXAS::ADDRESS_SPACE_CONST:
      return Space::Constant;
    default:
      return Space::Unknown;
  }
}

bool areDifferent(const Value* first, const Value* second) {
  const Space firstSpace = spaceOfObject(first);
  const Space secondSpace = spaceOfObject(second);
  if (firstSpace == Space::Unknown || secondSpace == Space::Unknown || first == second)
    return false;
  if (firstSpace != secondSpace) return true;
  // All extern shared arrays start at one address.
  if (firstSpace == Space::Shared) {
    const auto isSized = [](const Value* object) {
      return isa<GlobalVariable>(object) && !cast<GlobalVariable>(object)->isDeclaration();
    };
    return isSized(first) && isSized(second);
  }
  return isIdentifiedFunctionLocal(first) || isIdentifiedFunctionLocal(second) ||
         (isa<GlobalVariable>(first) && isa<GlobalVariable>(second));
}

}  // namespace

bool isParameterField(const Value* value) {
  const auto* load = dyn_cast<LoadInst>(value);
  if (load == nullptr || !load->isSimple()) return false;
  const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
  return parameter != nullptr && isKernel(*parameter->getParent()) && parameter->hasByValAttr() &&
         parameter->onlyReadsMemory();
}

std::optional<Field> fieldAtFixedOffset(Value* value) {
  if (!isParameterField(value)) return std::nullopt;
  auto* load = cast<LoadInst>(value);
  APInt offset(64, 0);
  auto* parameter = dyn_cast<Argument>(
      load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset,
                                                                   /*AllowNonInbounds=*/true));
  if (parameter == nullptr) return std::nullopt;
  return Field{parameter, offset};
}

bool isFixedAtLaunch(Value* value) {
  if (auto* argument = dyn_cast<Argument>(value))
    return isKernel(*argument->getParent()) && !argument->hasByValAttr();
  if (auto* call = dyn_cast<IntrinsicInst>(value))
    return call->getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_ntid_x;
  return fieldAtFixedOffset(value).has_value();
}

Space spaceOf(const Value* pointer) {
  const Objects objects = objectsOf(pointer);
  if (objects.empty()) return Space::Unknown;
  const Space space = spaceOfObject(objects.front());
  const bool agree =
      all_of(objects, [&](const Value* object) { return spaceOfObject(object) == space; });
  return agree ? space : Space::Unknown;
}

bool isSimpleGlobalLoad(const Instruction& instruction) {
  const auto* load = dyn_cast<LoadInst>(&instruction);
  return load != nullptr && load->isSimple() && spaceOf(load->getPointerOperand()) == Space::Global;
}

bool inDifferentObjects(const Value* first, const Value* second) {
  const Objects others = objectsOf(second);
  return all_of(objectsOf(first), [&](const Value* object) {
    return all_of(others, [&](const Value* other) { return areDifferent(object, other); });
  });
}

Value* addressOf(Instruction& instruction) {
  if (auto* atomic = dyn_cast<AtomicRMWInst>(&instruction)) return atomic->getPointerOperand();
  return getLoadStorePointerOperand(&instruction);
}

void setAddress(Instruction& loadOrStore, Value* address) {
  loadOrStore.setOperand(isa<StoreInst>(loadOrStore) ? 1 : 0, address);
}

uint64_t bytesOf(const Instruction& loadOrStore) {
  return loadOrStore.getDataLayout().getTypeStoreSize(getLoadStoreType(&loadOrStore));
}

Instruction* placeOf(const Use& use) {
  auto* user = cast<Instruction>(use.getUser());
  auto* phi = dyn_cast<PHINode>(user);
  return phi != nullptr ? phi->getIncomingBlock(use)->getTerminator() : user;
}

bool spansGrid(const SCEV* step) {
  return SCEVExprContains(step, [](const SCEV* part) {
    const auto* leaf = dyn_cast<SCEVUnknown>(part);
    const auto* call = leaf != nullptr ? dyn_cast<IntrinsicInst>(leaf->getValue()) : nullptr;
    return call != nullptr && is_contained<Intrinsic::ID>({Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
                                                           Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
                                                           Intrinsic::nvvm_read_ptx_sreg_nctaid_z},
                                                          call->getIntrinsicID());
  });
}

bool isGridStride(const Loop& loop, ScalarEvolution& evolution) {
  return any_of(loop.getHeader()->phis(), [&](PHINode& phi) {
    const auto* series = evolution.isSCEVable(phi.getType())
                             ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&phi))
                             : nullptr;
    return series != nullptr && series->getLoop() == &loop &&
           spansGrid(series->getStepRecurrence(evolution));
  });
}

bool canBeCopied(const Instruction& instruction) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  if (call == nullptr) return true;
  const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
  if (assembly == nullptr) return !call->cannotDuplicate();
  // Clang writes a brace as "$(" where the statement has operands.
  const StringRef text = assembly->getAsmString().trim();
  const bool isScoped = (text.starts_with("{") || text.starts_with("$(")) &&
                        (text.ends_with("}") || text.ends_with("$)"));
  const bool isOneInstruction =
      text.count(';') <= 1 && !text.starts_with(".") && text.count(':') == 2 * text.count("::");
  return isScoped || isOneInstruction;
}

bool hasBarePragma(const Loop& loop) {
  return getBooleanLoopAttribute(&loop, "llvm.loop.unroll.enable") ||
         getBooleanLoopAttribute(&loop, "llvm.loop.unroll.full");
}

bool isMath(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr && call->doesNotAccessMemory() && !call->isConvergent() &&
         !call->mayHaveSideEffects() && call->getType()->isFloatingPointTy();
}

bool becomesBranch(const Instruction& instruction) {
  if (instruction.getOpcode() == Instruction::FDiv) return !instruction.hasApproxFunc();
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr &&
         is_contained<std::initializer_list<Intrinsic::ID>>(
             {Intrinsic::sqrt, Intrinsic::nvvm_sqrt_rn_f, Intrinsic::nvvm_sqrt_rn_ftz_f,
              Intrinsic::nvvm_sqrt_rn_d, Intrinsic::nvvm_div_rn_f, Intrinsic::nvvm_div_rn_ftz_f,
              Intrinsic::nvvm_div_rn_d, Intrinsic::nvvm_rcp_rn_f, Intrinsic::nvvm_rcp_rn_ftz_f,
              Intrinsic::nvvm_rcp_rn_d},
             call->getIntrinsicID());
}

// Most GPUs are slow at double precision, so none of it is done in vain.
bool isCheapAndHarmless(const Instruction& instruction) {
  const auto isDouble = [](const Value* value) { return value->getType()->isDoubleTy(); };
  return sizeOf(instruction) <= 1 && !isa<PHINode>(instruction) &&
         !instruction.mayReadFromMemory() && isSafeToSpeculativelyExecute(&instruction) &&
         !isDouble(&instruction) && none_of(instruction.operands(), isDouble);
}

unsigned sizeOf(const Instruction& instruction) {
  if (isa<PHINode, BitCastInst, AddrSpaceCastInst, FreezeInst, ExtractValueInst, TruncInst,
          ZExtInst, SExtInst>(instruction) ||
      isAssumeLikeIntrinsic(&instruction))
    return 0;
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction))
    return address->hasAllConstantIndices() ? 0 : 1;
  if (instruction.isIntDivRem()) {
    if (isa<Constant>(instruction.getOperand(1))) return 3;
    return instruction.getType()->isIntegerTy(64) ? 40 : 15;
  }
  if (instruction.getOpcode() == Instruction::FDiv) return 10;
  if (const auto* call = dyn_cast<CallBase>(&instruction)) {
    if (is_contained<Intrinsic::ID>({Intrinsic::sqrt, Intrinsic::nvvm_sqrt_f,
                                     Intrinsic::nvvm_sqrt_rn_f, Intrinsic::nvvm_sqrt_rn_d},
                                    call->getIntrinsicID()))
      return 10;
    if (!isa<IntrinsicInst>(call) && !call->isInlineAsm()) return 50;
  }
  return 1;
}

unsigned sizeOf(ArrayRef<BasicBlock*> blocks) {
  unsigned size = 0;
  for (const BasicBlock* block : blocks)
    for (const Instruction& instruction : *block) size += sizeOf(instruction);
  return size;
}

}  // namespace reedcc
