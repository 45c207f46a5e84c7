// The driver names the kernels that the tuning took past a register count at which the largest
// block shrinks. They, and all that they call, are compiled as if the tuning were off.
//
//   @k: call @f;  @other: call @f
//     ->  @k "reedcc-untuned": call @f.1 "reedcc-untuned";  @other: call @f
//
// A clone does what its original does, and only direct calls are sent to it, so no address changes.
// Clones have other names, so this runs after the passes that know a function by its name.
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "Interface.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

// A file, since mangled names soon outgrow a command line.
llvm::cl::opt<std::string> kernelList(plugin::option::untunedKernels,
                                      llvm::cl::desc("A file that names a kernel on each line"));

llvm::Function* privateClone(llvm::Function& original) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* clone = llvm::CloneFunction(&original, copies);
  clone->setLinkage(llvm::GlobalValue::InternalLinkage);
  clone->setComdat(nullptr);
  return clone;
}

}  // namespace

void exemptKernels(llvm::Module& module, Changes& changes) {
  if (kernelList.empty()) return;
  const auto list = llvm::MemoryBuffer::getFile(kernelList, /*IsText=*/true);
  if (!list)
    return module.getContext().emitError("cannot read " + kernelList + ": " +
                                         list.getError().message());
  std::vector<llvm::Function*> pending;
  for (llvm::line_iterator name(**list); !name.is_at_end(); ++name)
    if (llvm::Function* kernel = module.getFunction(*name)) pending.push_back(kernel);

  llvm::DenseMap<llvm::Function*, llvm::Function*> clones;
  while (!pending.empty()) {
    llvm::Function& function = *pending.back();
    pending.pop_back();
    function.addFnAttr(untunedAttribute);
    changes.record(function, "is not tuned");
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
      if (!callee || callee->isDeclaration() || callee->isInterposable()) continue;
      llvm::Function*& clone = clones[callee];
      if (!clone) clone = pending.emplace_back(privateClone(*callee));
      call->setCalledFunction(clone);
    }
  }
}

}  // namespace reedcc
