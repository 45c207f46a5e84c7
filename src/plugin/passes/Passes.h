// Declares the function of each row of PassRegistry.def.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>

namespace llvm {
class Loop;
struct LoopStandardAnalysisResults;
}  // namespace llvm

namespace reedcc {

// A pass records each change here, which emits a remark and invalidates LLVM's analyses.
class Changes {
 public:
  Changes(const char* pass, const llvm::Module& module) : pass_(pass), module_(module) {}

  // `subject` is an instruction that is still in its block, or a global.
  void record(const llvm::Value& subject, const llvm::Twine& what);
  bool any() const { return any_; }

 private:
  const char* pass_;
  const llvm::Module& module_;
  bool any_ = false;
};

#define MODULE_PASS(name, function, ...) void function(llvm::Module&, Changes&);
#define FUNCTION_PASS(name, function, ...) \
  void function(llvm::Function&, llvm::FunctionAnalysisManager&, Changes&);
#define LOOP_PASS(name, function, ...) \
  void function(llvm::Loop&, llvm::LoopStandardAnalysisResults&, Changes&);
#include "PassRegistry.def"

}  // namespace reedcc
