// Reports the steps of template instantiation that rules act on.
#pragma once

#include <clang/Sema/Sema.h>

#include <functional>

namespace reedcc::internals {

struct InstantiationEvents {
  /// Deduction for a function template has ended, with or without success.
  std::function<void(clang::FunctionTemplateDecl&)> endDeduction;
  /// Around the instantiation of a function's body.
  std::function<void(clang::FunctionDecl&)> beginFunction;
  std::function<void(clang::FunctionDecl&)> endFunction;
};

void watchInstantiations(clang::Sema& sema, InstantiationEvents events);

/// How many instantiations, deductions and implicit definitions clang is in the middle of.
size_t synthesisDepth(const clang::Sema& sema);

}  // namespace reedcc::internals
