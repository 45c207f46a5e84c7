// Link-time optimisation. write-bitcode saves a file's module once it has nvcc's meaning and before
// anything is optimised. link-modules joins such modules, and the rest of the pipeline then treats
// them as one file. The register guard resumes from such a module too, which spares it the front
// end. It never asks about a kernel with launch bounds.
//
//   declare @f  +  define @f { … }  ->  define internal @f { … }
//
// A function or __shared__ variable becomes private only if the driver knows that no other device
// code is in the link. Kernels and other variables never do, since the host finds them by name.
#include "passes/linking/LinkModules.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Support/SourceMgr.h>

#include "Interface.h"
#include "SourceFacts.h"
#include "passes/Utilities.h"

namespace reedcc {
namespace {

llvm::cl::opt<std::string> bitcodeFile(plugin::option::writeBitcode,
                                       llvm::cl::desc("Where to save the module for -dlto"));
llvm::cl::opt<std::string> snapshotFile(plugin::option::writeSnapshot,
                                        llvm::cl::desc("Where to save it for the register guard"));
llvm::cl::list<std::string> moduleFiles(plugin::option::linkModules,
                                        llvm::cl::desc("A saved module to link in"));
llvm::cl::opt<bool> isWholeProgram(plugin::option::wholeProgram,
                                   llvm::cl::desc("No other device code is in the link"));

bool isHiddenFromHost(const llvm::GlobalObject& object) {
  const auto* function = llvm::dyn_cast<llvm::Function>(&object);
  return function ? !isKernel(*function)
                  : object.getAddressSpace() == llvm::NVPTXAS::ADDRESS_SPACE_SHARED;
}

bool isUnboundedKernel(const llvm::Function& function) {
  return isKernel(function) && !function.hasFnAttribute("nvvm.maxntid");
}

void save(llvm::Module& module, const std::string& file, bool isWanted) {
  if (file.empty()) return;
  llvm::Error failure = llvm::writeToOutput(file, [&](llvm::raw_ostream& out) {
    if (isWanted) llvm::WriteBitcodeToFile(module, out);
    return llvm::Error::success();
  });
  if (failure) module.getContext().emitError(llvm::toString(std::move(failure)));
}

}  // namespace

bool isLinkTime() { return !moduleFiles.empty(); }

void writeBitcode(llvm::Module& module, Changes&) {
  save(module, snapshotFile, llvm::any_of(module, isUnboundedKernel));
  if (bitcodeFile.empty()) return;
  // They have served, and would tie the object to the toolkit's place on this machine.
  if (llvm::NamedMDNode* facts = module.getNamedMetadata(fact::unit)) facts->clearOperands();
  save(module, bitcodeFile, true);
}

void linkModules(llvm::Module& module, Changes& changes) {
  llvm::Linker linker(module);
  for (const std::string& file : moduleFiles) {
    llvm::SMDiagnostic problem;
    std::unique_ptr<llvm::Module> part = llvm::parseIRFile(file, problem, module.getContext());
    if (!part)
      return module.getContext().emitError("cannot read " + file + ": " + problem.getMessage());
    // The linker would drop what is not used yet, though the host or a later file may name it.
    for (llvm::GlobalObject& object : part->global_objects())
      if (object.hasLinkOnceODRLinkage()) object.setLinkage(llvm::GlobalValue::WeakODRLinkage);
    if (linker.linkInModule(std::move(part))) return;
  }
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    changes.record(object, "is linked");
    if (!isWholeProgram || !isHiddenFromHost(object)) continue;
    object.setLinkage(llvm::GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
  }
}

}  // namespace reedcc
