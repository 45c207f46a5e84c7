#include "frontend/internals/DeclarationHook.h"

#include <clang/Lex/Preprocessor.h>

#include "frontend/internals/ClangVersion.h"

namespace reedcc {
namespace {

constexpr char hookName[] = "reedcc_declaration";

// Clang makes the attribute's handler itself, and gives it no state.
const DeclarationHook::Callback* activeCallback = nullptr;
bool hasFired = false;

class HookAttribute final : public clang::ParsedAttrInfo {
 public:
  HookAttribute() {
    static constexpr Spelling spellings[] = {{clang::ParsedAttr::AS_GNU, hookName}};
    Spellings = spellings;
  }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                   const clang::ParsedAttr&) const override {
    // Or each diagnostic would get a note about a pragma that nobody wrote.
    sema.PragmaAttributeCurrentTargetDecl = nullptr;
    hasFired = true;
    if (activeCallback) (*activeCallback)(*declaration);
    return AttributeApplied;
  }
};

const clang::ParsedAttrInfoRegistry::Add<HookAttribute> registerHookAttribute(hookName, "");

}  // namespace

DeclarationHook::DeclarationHook(clang::Sema& sema, Callback callback)
    : sema_(sema), callback_(std::move(callback)) {
  activeCallback = &callback_;
  clang::IdentifierInfo* name = sema.getPreprocessor().getIdentifierInfo(hookName);
  clang::ParsedAttr* attribute =
      pool_.create(name, {}, {}, nullptr, 0, clang::ParsedAttr::Form::GNU());
  const clang::Sema::PragmaAttributeEntry entry{
      .Attribute = attribute,
      .MatchRules = {clang::attr::SubjectMatchRule_function,
                     clang::attr::SubjectMatchRule_variable_not_is_parameter},
      .IsUsed = true};
  sema.PragmaAttributeStack.push_back({.Namespace = name, .Entries = {entry}});
}

void DeclarationHook::remove() {
  if (!std::exchange(activeCallback, nullptr)) return;
  auto& stack = sema_.PragmaAttributeStack;
  internals::require(
      !stack.empty() && stack.front().Namespace && stack.front().Namespace->isStr(hookName),
      "its entry stays at the bottom of the stack of `#pragma clang attribute`");
  stack.erase(stack.begin());
  // Unless it is precompiled, the prelude declares functions.
  internals::require(hasFired || sema_.Context.getExternalSource() ||
                         !sema_.PP.isMacroDefined("__REEDCC_PRELUDE_READ__"),
                     "`#pragma clang attribute` is applied to every function");
}

}  // namespace reedcc
