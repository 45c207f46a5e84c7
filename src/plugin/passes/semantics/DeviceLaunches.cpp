// clang launches from device code with cudaLaunchDevice, which refuses the tail and
// fire-and-forget streams. nvcc uses the V2 calls, which want the configuration first.
//
//   %b = cudaGetParameterBuffer(64, N)       %staged = alloca [N x i8];  store the arguments
//   store the arguments in %b            ->  %b = GetParameterBufferV2(@k, grid, block, bytes)
//   cudaLaunchDevice(@k, %b, grid, …, %s)    if (%b) { memcpy(%b, %staged); LaunchDeviceV2(%b, %s)
//   }
//
// The kernel gets the same bytes, and a buffer that cannot be had skips the launch as before.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/Utilities.h"

namespace reedcc {
namespace {

enum LaunchArgument : unsigned { Kernel, Buffer, Grid, Block, SharedBytes, Stream, ArgumentCount };

constexpr llvm::StringLiteral launchEntry = "__cudaCDP2LaunchDevice";
constexpr llvm::Align bufferAlignment = llvm::Align::Constant<64>();
constexpr llvm::Align runtimeBufferAlignment = llvm::Align::Constant<16>();

// The toolkit's inline functions each call one entry of the device runtime.
llvm::StringRef runtimeEntryOf(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function* wrapper = call ? call->getCalledFunction() : nullptr;
  if (!wrapper || !(wrapper->getName().contains("cudaLaunchDevice") ||
                    wrapper->getName().contains("cudaGetParameterBuffer")))
    return {};
  for (const llvm::Instruction& instruction : llvm::instructions(*wrapper)) {
    const auto* inner = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (inner && inner->getCalledOperand()->getName().starts_with("__cudaCDP2"))
      return inner->getCalledOperand()->getName();
  }
  return {};
}

// Passes some arguments of `launch` on, each with its attributes.
llvm::CallInst* callRuntime(llvm::IRBuilder<>& builder, const llvm::Twine& name, llvm::Type* result,
                            llvm::CallInst& launch, llvm::ArrayRef<LaunchArgument> chosen) {
  std::vector<llvm::Value*> arguments;
  std::vector<llvm::Type*> types;
  std::vector<llvm::AttributeSet> attributes;
  for (const LaunchArgument index : chosen) {
    types.push_back(arguments.emplace_back(launch.getArgOperand(index))->getType());
    attributes.push_back(launch.getParamAttributes(index));
  }
  const auto list = llvm::AttributeList::get(launch.getContext(), {}, {}, attributes);
  llvm::CallInst* call =
      builder.CreateCall(launch.getModule()->getOrInsertFunction(
                             name.str(), llvm::FunctionType::get(result, types, false), list),
                         arguments);
  call->setAttributes(list);
  return call;
}

void lowerLaunch(llvm::CallInst& launch, llvm::CallInst& request, llvm::StringRef suffix) {
  llvm::BasicBlock& entry = launch.getFunction()->getEntryBlock();
  llvm::IRBuilder<> builder(&entry, entry.begin());
  const uint64_t bytes = llvm::cast<llvm::ConstantInt>(request.getArgOperand(1))->getZExtValue();
  llvm::AllocaInst* staged = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes));
  staged->setAlignment(bufferAlignment);
  replace(request, staged);

  builder.SetInsertPoint(&launch);
  llvm::Value* buffer = callRuntime(builder, "__cudaCDP2GetParameterBufferV2", builder.getPtrTy(),
                                    launch, {Kernel, Grid, Block, SharedBytes});
  builder.SetInsertPoint(
      llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(buffer), &launch, false));
  builder.CreateMemCpy(buffer, runtimeBufferAlignment, staged, bufferAlignment, bytes);
  launch.setArgOperand(Buffer, buffer);
  callRuntime(builder, launchEntry + "V2" + suffix, launch.getType(), launch, {Buffer, Stream});
  launch.eraseFromParent();
}

}  // namespace

void lowerDeviceLaunches(llvm::Module& module, Changes& changes) {
  if (!module.getFunction("__cudaCDP2GetParameterBuffer")) return;
  std::vector<llvm::CallInst*> launches = instructionsOf<llvm::CallInst>(module);
  // A program's own calls pass the buffer through a variable, and may read the status.
  std::erase_if(launches, [](const llvm::CallInst* launch) {
    return launch->arg_size() != ArgumentCount || !launch->use_empty() ||
           !runtimeEntryOf(*launch).starts_with(launchEntry) ||
           runtimeEntryOf(*launch->getArgOperand(Buffer)) != "__cudaCDP2GetParameterBuffer" ||
           !llvm::isa<llvm::ConstantInt>(
               llvm::cast<llvm::CallInst>(launch->getArgOperand(Buffer))->getArgOperand(1));
  });
  for (llvm::CallInst* launch : launches) {
    changes.record(*launch, "launches through the V2 calls");
    lowerLaunch(*launch, *llvm::cast<llvm::CallInst>(launch->getArgOperand(Buffer)),
                runtimeEntryOf(*launch).drop_front(launchEntry.size()));
  }
}

}  // namespace reedcc
