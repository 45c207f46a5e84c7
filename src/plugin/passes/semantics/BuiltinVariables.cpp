// The overlay declares threadIdx and its kin as the plain uint3 and dim3 that they are with nvcc.
// No memory holds them: each read becomes a read of a special register.
//
//   load i32, ptr (@threadIdx + 4)  ->  call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
//   call @f(ptr @threadIdx)         ->  call @f(ptr %copy), with %copy filled at the entry
//
// The variables are const and fixed for a thread's life, so any copy holds the same values.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/Utilities.h"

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
                  const llvm::DataLayout& layout, Changes& changes) {
  for (llvm::User* user : llvm::make_early_inc_range(pointer.users())) {
    if (llvm::isa<llvm::AddrSpaceCastOperator>(user)) {
      replaceReads(variable, *user, offset, layout, changes);
    } else if (auto* step = llvm::dyn_cast<llvm::GEPOperator>(user)) {
      llvm::APInt distance(layout.getIndexTypeSizeInBits(step->getType()), 0);
      if (step->accumulateConstantOffset(layout, distance))
        replaceReads(variable, *step, offset + distance.getSExtValue(), layout, changes);
    } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
      if (load->getType()->isIntegerTy(32) && offset % axisBytes == 0 &&
          offset < axisCount * axisBytes) {
        changes.record(*load, llvm::Twine("read ") + variable.name + " from its register");
        replace(*load, llvm::IRBuilder<>(load).CreateIntrinsic(
                           variable.registers[offset / axisBytes], {}));
      }
    } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(user); call && offset == 0) {
      // A copy of the whole variable, by assignment or as an argument.
      for (llvm::Use& argument : call->args()) {
        if (argument.get() == &pointer && pointer.getType()->getPointerAddressSpace() == 0 &&
            (llvm::isa<llvm::MemCpyInst>(call) || call->isByValArgument(argument.getOperandNo()))) {
          changes.record(*call, llvm::Twine("copied ") + variable.name);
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

void lowerBuiltinVariables(llvm::Module& module, Changes& changes) {
  for (const BuiltinVariable& variable : builtinVariables) {
    if (llvm::GlobalVariable* global = findDeclaration(module, variable))
      replaceReads(variable, *global, 0, module.getDataLayout(), changes);
  }
}

// What is left after inlining really needs an address.
void copyBuiltinVariables(llvm::Module& module, Changes& changes) {
  lowerBuiltinVariables(module, changes);
  for (const BuiltinVariable& variable : builtinVariables) {
    llvm::GlobalVariable* global = findDeclaration(module, variable);
    if (!global) continue;
    replaceWithLocalCopies(*global, [&](llvm::Function& function) {
      changes.record(function, llvm::Twine("copied ") + variable.name);
      return makeCopy(variable, function);
    });
  }
}

}  // namespace reedcc
