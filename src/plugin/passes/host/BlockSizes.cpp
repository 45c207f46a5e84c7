// The register guard need not keep room for a block that no launch asks for. This writes down the
// largest block of each kernel whose launches are all in this file, and all of a constant size.
//
//   dim3 block(16, 8);  k<float><<<grid, block>>>();    ->    "_Z1kIfEvv 128"
//
// Only a stub with local linkage can be launched from nowhere else. Any use of its address, except
// to ask about it or set an attribute, leaves the kernel out. The module does not change: the sizes
// are read from simplified copies of the functions that name a stub.
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "Interface.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

llvm::cl::opt<std::string> blockSizeFile(
    plugin::option::writeBlockSizes, llvm::cl::desc("Where to list the kernels' largest blocks"));

constexpr llvm::StringLiteral registerKernel = "__cudaRegisterFunction";
constexpr llvm::StringLiteral configureLaunch = "__cudaPushCallConfiguration";
// How far helpers that take a kernel are followed, and how much they may add for each instruction.
constexpr unsigned mostHelperLevels = 4, mostGrowth = 100;

// Each stub, and its kernel's name on the device.
using PrivateKernels = llvm::MapVector<llvm::Value*, llvm::StringRef>;

bool isCallTo(const llvm::Value* value, llvm::StringRef name) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(value);
  return call && call->getCalledOperand()->getName() == name;
}

PrivateKernels privateKernelsOf(llvm::Module& module) {
  PrivateKernels kernels;
  llvm::Function* registration = module.getFunction(registerKernel);
  if (!registration) return kernels;
  for (llvm::User* user : registration->users()) {
    if (!isCallTo(user, registerKernel) || user->getNumOperands() < 4) continue;
    auto* stub = llvm::dyn_cast<llvm::Function>(user->getOperand(1));
    if (llvm::StringRef name;
        stub && stub->hasLocalLinkage() && llvm::getConstantStringInfo(user->getOperand(2), name))
      kernels[stub] = name;
  }
  return kernels;
}

bool isRuntimeLaunch(const llvm::Value* value) {
  return isCallTo(value, "cudaLaunchKernel") || isCallTo(value, "cudaLaunchKernel_ptsz");
}

// They neither launch the kernel nor hand its address back.
bool onlyAsksOrSets(const llvm::Value* value) {
  constexpr llvm::StringLiteral names[] = {
      "cudaFuncGetAttributes", "cudaFuncSetAttribute", "cudaFuncSetCacheConfig",
      "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
      "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags"};
  return llvm::any_of(names, [&](llvm::StringRef name) { return isCallTo(value, name); });
}

// The last arguments of a configuration or a launch are the shared memory and the stream. The
// former comes to hold the threads.
llvm::Use& threadsOf(llvm::CallBase& call) { return call.getArgOperandUse(call.arg_size() - 2); }

// Windows passes a dim3 by address, and Linux as x and y in one word and z in another.
void countThreads(llvm::CallBase& call, unsigned grid) {
  llvm::IRBuilder<> builder(&call);
  llvm::Type* word = builder.getInt32Ty();
  llvm::SmallVector<llvm::Value*, 3> sizes;
  if (llvm::Value* block = call.getArgOperand(grid + 1); block->getType()->isPointerTy()) {
    for (const unsigned axis : {0, 1, 2})
      sizes.push_back(builder.CreateLoad(word, builder.CreateConstGEP1_32(word, block, axis)));
    call.setArgOperand(grid + 1, llvm::Constant::getNullValue(block->getType()));
  } else {
    llvm::Value* both = call.getArgOperand(grid + 2);
    sizes = {builder.CreateTrunc(both, word), builder.CreateLShr(both, 32),
             call.getArgOperand(grid + 3)};
  }
  llvm::Value* threads = builder.getInt64(1);
  for (llvm::Value* size : sizes)
    threads = builder.CreateMul(threads, builder.CreateZExt(size, builder.getInt64Ty()));
  threadsOf(call).set(threads);
}

std::vector<llvm::CallBase*> callsIn(llvm::Function& function) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) calls.push_back(call);
  return calls;
}

class LaunchSurvey {
 public:
  explicit LaunchSurvey(const PrivateKernels& kernels) : kernels_(kernels) {
    llvm::PassBuilder().registerFunctionAnalyses(analyses_);
    llvm::SetVector<llvm::Function*> launchers;
    for (llvm::Value* stub : kernels.keys())
      for (llvm::User* user : stub->users())
        if (auto* place = llvm::dyn_cast<llvm::Instruction>(user);
            place && place->getFunction() != stub && !isCallTo(place, registerKernel))
          launchers.insert(place->getFunction());
    for (llvm::Function* launcher : launchers) {
      llvm::ValueToValueMapTy copied;
      llvm::Function* copy = llvm::CloneFunction(launcher, copied);
      simplify(*copy);
      copies_.insert(copy);
    }
  }

  LaunchSurvey(const LaunchSurvey&) = delete;
  LaunchSurvey& operator=(const LaunchSurvey&) = delete;

  ~LaunchSurvey() {
    analyses_.clear();
    for (llvm::Function* copy : copies_) copy->eraseFromParent();
  }

  std::optional<uint64_t> largestBlock(llvm::Function& stub) {
    stub.removeDeadConstantUsers();
    uint64_t largest = 0;
    for (llvm::Use& use : stub.uses()) {
      auto* place = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!place) return std::nullopt;
      if (!copies_.contains(place->getFunction()) || onlyAsksOrSets(place)) continue;
      const auto* threads = llvm::dyn_cast_or_null<llvm::ConstantInt>(threadsAt(use));
      if (!threads) return std::nullopt;
      largest = std::max(largest, threads->getZExtValue());
    }
    return largest;
  }

 private:
  void simplify(llvm::Function& copy) {
    int64_t room = int64_t{mostGrowth} * copy.getInstructionCount();
    for (unsigned level = 0; level < mostHelperLevels; ++level) {
      run(llvm::SROAPass(llvm::SROAOptions::PreserveCFG), copy);
      if (!inlineHelpers(copy, room)) break;
    }
    for (llvm::CallBase* call : callsIn(copy)) {
      if (isCallTo(call, configureLaunch)) countThreads(*call, /*grid=*/0);
      if (isRuntimeLaunch(call)) countThreads(*call, /*grid=*/1);
    }
    run(llvm::SROAPass(llvm::SROAOptions::PreserveCFG), copy);
    run(llvm::InstSimplifyPass(), copy);
  }

  void run(auto pass, llvm::Function& copy) {
    pass.run(copy, analyses_);
    analyses_.clear();
  }

  bool inlineHelpers(llvm::Function& copy, int64_t& room) const {
    const auto isStub = [&](llvm::Value* value) { return kernels_.contains(value); };
    bool inlined = false;
    for (llvm::CallBase* call : callsIn(copy)) {
      llvm::Function* callee = call->getCalledFunction();
      if (room < 0 || !callee || callee->isDeclaration() || callee->isInterposable() ||
          isStub(callee) ||
          (!callee->getName().starts_with("_ZN4dim3C") && llvm::none_of(call->args(), isStub)))
        continue;
      room -= callee->getInstructionCount();
      llvm::InlineFunctionInfo information;
      inlined |= llvm::isInlineViable(*callee).isSuccess() &&
                 llvm::InlineFunction(*call, information, /*MergeAttributes=*/false,
                                      /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false)
                     .isSuccess();
    }
    return inlined;
  }

  // Null if this use of a stub is no launch.
  llvm::Value* threadsAt(llvm::Use& use) {
    auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    if (call && isRuntimeLaunch(call) && use.getOperandNo() == 0) return threadsOf(*call);
    llvm::CallBase* configuration = call && call->isCallee(&use) ? configurationOf(*call) : nullptr;
    return configuration ? threadsOf(*configuration).get() : nullptr;
  }

  // A launch lies in the branch that is taken when its configuration succeeds.
  llvm::CallBase* configurationOf(llvm::Instruction& launch) {
    using namespace llvm::PatternMatch;
    const auto& dominators =
        analyses_.getResult<llvm::DominatorTreeAnalysis>(*launch.getFunction());
    for (const auto* node = dominators[launch.getParent()]; node; node = node->getIDom()) {
      llvm::BasicBlock* before = node->getBlock()->getSinglePredecessor();
      llvm::Value* status = nullptr;
      if (before &&
          match(before->getTerminator(),
                m_Br(m_SpecificICmp(llvm::CmpInst::ICMP_NE, m_Value(status), m_Zero()),
                     m_BasicBlock(), m_SpecificBB(node->getBlock()))) &&
          isCallTo(status, configureLaunch))
        return llvm::cast<llvm::CallBase>(status);
    }
    return nullptr;
  }

  const PrivateKernels& kernels_;
  llvm::FunctionAnalysisManager analyses_;
  llvm::SmallPtrSet<llvm::Function*, 16> copies_;
};

}  // namespace

void writeBlockSizes(llvm::Module& module, Changes&) {
  if (blockSizeFile.empty()) return;
  const PrivateKernels kernels = privateKernelsOf(module);
  llvm::Error failure = llvm::writeToOutput(blockSizeFile, [&](llvm::raw_ostream& out) {
    LaunchSurvey survey(kernels);
    for (const auto& [stub, name] : kernels)
      if (const auto threads = survey.largestBlock(*llvm::cast<llvm::Function>(stub)))
        out << name << ' ' << *threads << '\n';
    return llvm::Error::success();
  });
  if (failure) module.getContext().emitError(llvm::toString(std::move(failure)));
}

}  // namespace reedcc
