// The overlay declares threadIdx and its kin as the plain uint3 and dim3 that they are with nvcc.
// No memory holds them: each read becomes a read of a special register.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/ReplaceConstant.h>

#include "passes/semantics/Semantics.h"

namespace reedcc {
namespace {

namespace intrinsic = llvm::Intrinsic;

constexpr unsigned axisCount = 3;
constexpr unsigned axisBytes = 4;

struct BuiltinVariable {
  const char* name;
  intrinsic::ID registers[axisCount];
};

constexpr BuiltinVariable builtinVariables[] = {
    {"threadIdx",
     {intrinsic::nvvm_read_ptx_sreg_tid_x, intrinsic::nvvm_read_ptx_sreg_tid_y,
      intrinsic::nvvm_read_ptx_sreg_tid_z}},
    {"blockIdx",
     {intrinsic::nvvm_read_ptx_sreg_ctaid_x, intrinsic::nvvm_read_ptx_sreg_ctaid_y,
      intrinsic::nvvm_read_ptx_sreg_ctaid_z}},
    {"blockDim",
     {intrinsic::nvvm_read_ptx_sreg_ntid_x, intrinsic::nvvm_read_ptx_sreg_ntid_y,
      intrinsic::nvvm_read_ptx_sreg_ntid_z}},
    {"gridDim",
     {intrinsic::nvvm_read_ptx_sreg_nctaid_x, intrinsic::nvvm_read_ptx_sreg_nctaid_y,
      intrinsic::nvvm_read_ptx_sreg_nctaid_z}},
};

llvm::Value* makeCopy(const BuiltinVariable& variable, llvm::Function& function) {
  llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  llvm::Type* type = llvm::ArrayType::get(builder.getInt32Ty(), axisCount);
  llvm::Value* copy = builder.CreateAlloca(type);
  builder.SetInsertPoint(function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (unsigned axis = 0; axis < axisCount; ++axis) {
    builder.CreateStore(builder.CreateIntrinsic(variable.registers[axis], {}),
                        builder.CreateConstInBoundsGEP2_32(type, copy, 0, axis));
  }
  return copy;
}

// `pointer` lies `offset` bytes into the variable.
void replaceReads(const BuiltinVariable& variable, llvm::Value& pointer, uint64_t offset,
                  const llvm::DataLayout& layout) {
  for (llvm::User* user : llvm::make_early_inc_range(pointer.users())) {
    if (llvm::isa<llvm::AddrSpaceCastOperator>(user)) {
      replaceReads(variable, *user, offset, layout);
    } else if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(user)) {
      llvm::APInt distance(layout.getIndexTypeSizeInBits(step->getType()), 0);
      if (step->accumulateConstantOffset(layout, distance))
        replaceReads(variable, *step, offset + distance.getSExtValue(), layout);
    } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
      if (load->getType()->isIntegerTy(32) && offset % axisBytes == 0 &&
          offset < axisCount * axisBytes)
        replace(*load, llvm::IRBuilder<>(load).CreateIntrinsic(
                           variable.registers[offset / axisBytes], {}));
    } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(user); call && offset == 0) {
      // A copy of the whole variable, by assignment or as an argument.
      for (llvm::Use& argument : call->args()) {
        if (argument.get() == &pointer && pointer.getType()->getPointerAddressSpace() == 0 &&
            (llvm::isa<llvm::MemCpyInst>(call) || call->isByValArgument(argument.getOperandNo()))) {
          argument.set(makeCopy(variable, *call->getFunction()));
          break;
        }
      }
    }
  }
}

llvm::GlobalVariable* findDeclaration(llvm::Module& module, const BuiltinVariable& variable) {
  llvm::GlobalVariable* global = module.getNamedGlobal(variable.name);
  return global && global->isDeclaration() ? global : nullptr;
}

}  // namespace

void readBuiltinVariables(llvm::Module& module) {
  for (const BuiltinVariable& variable : builtinVariables) {
    if (llvm::GlobalVariable* global = findDeclaration(module, variable))
      replaceReads(variable, *global, 0, module.getDataLayout());
  }
}

// What is left after inlining really needs an address.
void copyBuiltinVariables(llvm::Module& module) {
  readBuiltinVariables(module);
  for (const BuiltinVariable& variable : builtinVariables) {
    llvm::GlobalVariable* global = findDeclaration(module, variable);
    if (!global) continue;
    llvm::convertUsersOfConstantsToInstructions({global});
    llvm::DenseMap<llvm::Function*, llvm::Value*> copies;
    for (llvm::Use& use : llvm::make_early_inc_range(global->uses())) {
      auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!user) continue;
      llvm::Value*& copy = copies[user->getFunction()];
      if (!copy) copy = makeCopy(variable, *user->getFunction());
      if (llvm::isa<llvm::AddrSpaceCastInst>(user))
        replace(*user, copy);
      else if (global->getType() == copy->getType())
        use.set(copy);
    }
    global->removeDeadConstantUsers();
    if (global->use_empty()) global->eraseFromParent();
  }
}

}  // namespace reedcc
