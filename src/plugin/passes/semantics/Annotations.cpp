#include "passes/semantics/Annotations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>

#include "SourceFacts.h"

namespace reedcc {
namespace {

constexpr llvm::StringLiteral knownNames[] = {"block_size",    "cluster_dims", "inline_hint",
                                              "launch_bounds", "managed",      "maxnreg"};

// The fields of an entry in llvm.global.annotations.
enum AnnotationField : unsigned { Target = 0, Name = 1, Arguments = 4 };

std::vector<uint64_t> argumentsOf(const llvm::Constant& entry) {
  std::vector<uint64_t> numbers;
  const auto* holder = llvm::dyn_cast<llvm::GlobalVariable>(
      entry.getAggregateElement(Arguments)->stripPointerCasts());
  if (!holder) return numbers;
  while (const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(
             holder->getInitializer()->getAggregateElement(numbers.size())))
    numbers.push_back(number->getZExtValue());
  return numbers;
}

}  // namespace

std::vector<Annotation> takeAnnotations(llvm::Module& module) {
  std::vector<Annotation> taken;
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
  if (!list) return taken;
  std::vector<llvm::Constant*> others;
  for (llvm::Value* operand : list->getInitializer()->operands()) {
    auto* entry = llvm::cast<llvm::Constant>(operand);
    llvm::StringRef name;
    llvm::getConstantStringInfo(entry->getAggregateElement(Name)->stripPointerCasts(), name);
    if (!name.consume_front("reedcc.") || !llvm::is_contained(knownNames, name)) {
      others.push_back(entry);
      continue;
    }
    taken.push_back(
        {llvm::cast<llvm::GlobalValue>(entry->getAggregateElement(Target)->stripPointerCasts()),
         name.str(), argumentsOf(*entry)});
  }
  if (taken.empty()) return taken;
  if (!others.empty()) {
    auto* type = llvm::ArrayType::get(others.front()->getType(), others.size());
    auto* rest = new llvm::GlobalVariable(module, type, false, list->getLinkage(),
                                          llvm::ConstantArray::get(type, others));
    rest->setSection(list->getSection());
    rest->takeName(list);
  }
  list->eraseFromParent();
  for (const Annotation& annotation : taken) annotation.target->removeDeadConstantUsers();
  return taken;
}

std::vector<llvm::GlobalVariable*> managedVariables(llvm::Module& module,
                                                    const std::vector<Annotation>& annotations) {
  llvm::SetVector<llvm::GlobalVariable*, std::vector<llvm::GlobalVariable*>> variables;
  for (const Annotation& annotation : annotations) {
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(annotation.target);
    if (variable && annotation.name == "managed") variables.insert(variable);
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasAttribute(fact::managed)) variables.insert(&variable);
  }
  return variables.takeVector();
}

}  // namespace reedcc
