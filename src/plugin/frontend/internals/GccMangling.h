// g++ and clang spell the dependent names in a template's signature differently. For
// std::is_integral<T>::value, g++ gives the class as a type, and clang as the words that were
// written; for std::is_integral_v<T>, g++ leaves the namespace out.
#pragma once

#include <clang/AST/Mangle.h>

namespace reedcc::internals {

/// The symbol that g++ gives `function`, an instance of a function template.
std::string mangleAsGcc(clang::MangleContext& mangler, clang::GlobalDecl function);

}  // namespace reedcc::internals
