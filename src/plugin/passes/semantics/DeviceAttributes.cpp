// clang ignores __managed__, __maxnreg__, __cluster_dims__ and __block_size__, although its back
// end can write the PTX for each. The overlay spells them as annotations.
//
//   @llvm.global.annotations = [{@k, "reedcc.maxnreg", 32}]  ->  define @k() "nvvm.maxnreg"="32"
//
// Only what the source asked for is added, and other annotations stay.
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

#include "passes/Utilities.h"
#include "passes/semantics/Annotations.h"

namespace reedcc {
namespace {

std::string extentOf(llvm::ArrayRef<uint64_t> sizes) {
  std::vector<std::string> words(3, "1");
  for (size_t axis = 0; axis < std::min(sizes.size(), words.size()); ++axis)
    words[axis] = std::to_string(sizes[axis]);
  return llvm::join(words, ",");
}

void applyToFunction(llvm::Function& function, const Annotation& annotation) {
  const llvm::ArrayRef<uint64_t> numbers = annotation.arguments;
  if (annotation.name == "inline_hint") {
    function.addFnAttr(llvm::Attribute::InlineHint);
  } else if (annotation.name == "maxnreg" && !numbers.empty()) {
    function.addFnAttr("nvvm.maxnreg", std::to_string(numbers.front()));
  } else if (annotation.name == "cluster_dims") {
    // Zeros ask for a cluster launch of any size.
    function.addFnAttr("nvvm.cluster_dim", numbers.empty() ? "0,0,0" : extentOf(numbers));
  } else if (annotation.name == "block_size") {
    function.addFnAttr("nvvm.blocksareclusters");
    function.addFnAttr("nvvm.reqntid", extentOf(numbers));
    if (!function.hasFnAttribute("nvvm.cluster_dim"))
      function.addFnAttr("nvvm.cluster_dim", extentOf({}));
  }
}

void markManaged(llvm::GlobalVariable& variable) {
  llvm::LLVMContext& context = variable.getContext();
  llvm::Constant* yes = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), 1);
  variable.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(llvm::MDNode::get(
          context, {llvm::ValueAsMetadata::get(&variable), llvm::MDString::get(context, "managed"),
                    llvm::ValueAsMetadata::get(yes)}));
}

}  // namespace

void applyAnnotations(llvm::Module& module, Changes& changes) {
  const std::vector<Annotation> annotations = takeAnnotations(module);
  for (const Annotation& annotation : annotations) {
    changes.record(*annotation.target, "applied " + annotation.name);
    if (auto* function = llvm::dyn_cast<llvm::Function>(annotation.target))
      applyToFunction(*function, annotation);
  }
  for (llvm::GlobalVariable* variable : managedVariables(module, annotations))
    markManaged(*variable);
}

}  // namespace reedcc
