// The driver names the kernels that the tuning took past a register count at which the largest
// block shrinks. They, and all that they call, are compiled as if the tuning were off.
//
//   @k: call @f;  @other: call @f
//     ->  @k "reedcc-untuned": call @f.1 "reedcc-untuned";  @other: call @f
//
// A clone does what its original does, and only direct calls are sent to it, so no address changes.
// Clones have other names, so this runs after the passes that know a function by its name.
//
// To learn what the named kernels take without tuning, the driver has no need of the others.
// isolate-kernels empties those, and the result is only ever measured.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "Interface.h"
#include "passes/Utilities.h"
#include "passes/semantics/AsciiNames.h"

namespace reedcc {
namespace {

// A file, since mangled names soon outgrow a command line.
llvm::cl::opt<std::string> kernelList(plugin::option::untunedKernels,
                                      llvm::cl::desc("A file that names a kernel on each line"));
llvm::cl::opt<bool> onlyUntuned(plugin::option::onlyUntuned,
                                llvm::cl::desc("Empty the kernels that the file does not name"));

std::vector<llvm::Function*> listedKernels(llvm::Module& module) {
  if (kernelList.empty()) return {};
  const auto list = llvm::MemoryBuffer::getFile(kernelList, /*IsText=*/true);
  if (!list) {
    module.getContext().emitError("cannot read " + kernelList + ": " + list.getError().message());
    return {};
  }
  llvm::DenseSet<llvm::StringRef> names;
  for (llvm::line_iterator line(**list); !line.is_at_end(); ++line) names.insert(*line);
  std::vector<llvm::Function*> kernels;
  for (llvm::Function& function : module) {
    const llvm::StringRef name = function.getName();
    if (llvm::isASCII(name) ? names.contains(name) : names.contains(asciiName(name)))
      kernels.push_back(&function);
  }
  return kernels;
}

llvm::Function* privateClone(llvm::Function& original) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* clone = llvm::CloneFunction(&original, copies);
  clone->setLinkage(llvm::GlobalValue::InternalLinkage);
  clone->setComdat(nullptr);
  return clone;
}

}  // namespace

void isolateKernels(llvm::Module& module, Changes& changes) {
  if (!onlyUntuned) return;
  const llvm::SmallPtrSet<llvm::Function*, 16> kept(llvm::from_range, listedKernels(module));
  for (llvm::Function& function : module) {
    if (!isKernel(function) || function.isDeclaration() || kept.contains(&function)) continue;
    changes.record(function, "is left out");
    function.dropAllReferences();
    llvm::IRBuilder<>(llvm::BasicBlock::Create(module.getContext(), "", &function)).CreateRetVoid();
  }
  llvm::ModuleAnalysisManager none;
  if (changes.any()) llvm::GlobalDCEPass().run(module, none);
}

void exemptKernels(llvm::Module& module, Changes& changes) {
  std::vector<llvm::Function*> pending = listedKernels(module);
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
