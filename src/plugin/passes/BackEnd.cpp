#include "passes/BackEnd.h"

#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>
#include <llvm/Transforms/Scalar.h>
#include <llvm/Transforms/Scalar/GVN.h>
#include <llvm/Transforms/Vectorize/LoadStoreVectorizer.h>

namespace reedcc {
namespace {

// The back end is still built on LLVM's legacy pass manager.
template <auto addRows>
class BackEndRows final : public llvm::FunctionPass {
 public:
  static inline char ID = 0;

  BackEndRows() : FunctionPass(ID) {
    builder_.registerFunctionAnalyses(analyses_);
    addRows(passes_);
  }

  bool runOnFunction(llvm::Function& function) override {
    const bool isChanged = !passes_.run(function, analyses_).areAllPreserved();
    analyses_.clear();
    return isChanged;
  }

 private:
  llvm::PassBuilder builder_;
  llvm::FunctionAnalysisManager analyses_;
  llvm::FunctionPassManager passes_;
};

using BeforeVectorizer = BackEndRows<addBackEndRows>;
using AfterVectorizer = BackEndRows<addVectorizedRows>;

const llvm::RegisterPass<BeforeVectorizer> before("reedcc-back-end", "reedcc's back-end passes");
const llvm::RegisterPass<AfterVectorizer> after("reedcc-vectorized", "reedcc's last passes");

const llvm::RegisterTargetPassConfigCallback insertion([](llvm::TargetMachine& machine,
                                                          llvm::PassManagerBase&,
                                                          llvm::TargetPassConfig* pipeline) {
  if (!machine.getTargetTriple().isNVPTX()) return;
  // LLVM keeps these passes' identities private.
  for (const auto create : {llvm::createGVNPass, +[] { return llvm::createEarlyCSEPass(); }})
    pipeline->insertPass(std::unique_ptr<llvm::Pass>(create())->getPassID(), &BeforeVectorizer::ID);
  pipeline->insertPass(
      std::unique_ptr<llvm::Pass>(llvm::createLoadStoreVectorizerPass())->getPassID(),
      &AfterVectorizer::ID);
});

}  // namespace
}  // namespace reedcc
