#include "frontend/internals/InstantiationHook.h"

#include <clang/Sema/TemplateInstCallback.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc::internals {
namespace {

using Synthesis = clang::Sema::CodeSynthesisContext;

// A deduction that makes a new declaration turns into an instantiation, but keeps its arguments.
bool isDeduction(const Synthesis& step) { return step.NumTemplateArgs > 0; }

class InstantiationCallback final : public clang::TemplateInstantiationCallback {
 public:
  explicit InstantiationCallback(InstantiationEvents events) : events_(std::move(events)) {}

 private:
  void initialize(const clang::Sema&) override {}
  void finalize(const clang::Sema&) override {}

  void atTemplateBegin(const clang::Sema&, const Synthesis& step) override {
    if (step.Kind != Synthesis::TemplateInstantiation || isDeduction(step)) return;
    tell(events_.beginFunction, step.Entity);
  }

  void atTemplateEnd(const clang::Sema&, const Synthesis& step) override {
    if (step.Kind == Synthesis::DeducedTemplateArgumentSubstitution)
      tell(events_.endDeduction, step.Entity);
    auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(step.Entity);
    if (step.Kind != Synthesis::TemplateInstantiation || !function) return;
    if (!isDeduction(step)) {
      events_.endFunction(*function);
    } else {
      tell(events_.endDeduction, function->getPrimaryTemplate());
    }
  }

  template <class Subject>
  static void tell(const std::function<void(Subject&)>& event, clang::Decl* entity) {
    if (auto* subject = llvm::dyn_cast_or_null<Subject>(entity)) event(*subject);
  }

  InstantiationEvents events_;
};

}  // namespace

void watchInstantiations(clang::Sema& sema, InstantiationEvents events) {
  sema.TemplateInstCallbacks.push_back(std::make_unique<InstantiationCallback>(std::move(events)));
}

size_t synthesisDepth(const clang::Sema& sema) { return sema.CodeSynthesisContexts.size(); }

}  // namespace reedcc::internals
