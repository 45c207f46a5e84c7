#include <llvm/IR/DiagnosticInfo.h>

#include "passes/Passes.h"

namespace reedcc {

void Changes::record(const llvm::Value& subject, const llvm::Twine& what) {
  any_ = true;
  llvm::LLVMContext& context = module_.getContext();
  if (context.getLLVMRemarkStreamer() == nullptr &&
      !context.getDiagHandlerPtr()->isPassedOptRemarkEnabled(pass_))
    return;
  if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&subject))
    return context.diagnose(llvm::OptimizationRemark(pass_, "Changed", instruction) << what.str());
  // A remark needs a function, which a variable lacks.
  const auto* function = llvm::dyn_cast<llvm::Function>(&subject);
  if (function == nullptr && module_.empty()) return;
  context.diagnose(
      llvm::OptimizationRemark(pass_, "Changed", function ? function : &*module_.begin())
      << (subject.getName() + ": " + what).str());
}

}  // namespace reedcc
